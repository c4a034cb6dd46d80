#include "table.h"
#include "vault/import.h"
#include "vault/merge.h"

#define CHROME "name,url,username,password,note\n"
#define BITWARDEN                                                                                  \
    "folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,"     \
    "login_totp\n"
#define KEEPASSXC                                                                                  \
    "'Group','Title','Username','Password','URL','Notes','TOTP','Icon','Last Modified','Created'\n"
#define FIREFOX                                                                                    \
    "'url','username','password','httpRealm','formActionOrigin','guid','timeCreated',"             \
    "'timeLastUsed','timePasswordChanged'\r\n"
#define SEED "JBSWY3DPEHPK3PXP"
#define STORED_SEED "otpauth://totp/?secret=" SEED "&digits=6&period=30&algorithm=SHA1"

static Import *
import_of(const char *csv, GError **error)
{
    g_autofree char *text = requote(csv);

    return import_parse(text, strlen(text), error);
}

typedef struct {
    const char *path, *csv, *entries;
    const char *remark;
} ExportCase;

static const ExportCase exports[] = {
    { "/export/chrome", CHROME "Bank,https://bank.example/in,me,pw,code 1\n",
      "[{'label':'Bank','username':'me','password':'pw','imported_note':'code 1','apps':[],"
      "'sites':['bank.example']}]" },
    { "/export/chrome-android", CHROME ",android://a-b_c==@org.example.bank/,me,pw",
      "[{'label':'org.example.bank','username':'me','password':'pw','apps':['org.example.bank'],"
      "'sites':[]}]" },
    { "/export/firefox",
      FIREFOX "'http://router.example:81','','pw',,'','{1}','1','2','3'\r\n"
              "'chrome://FirefoxAccounts','a','{}','realm',,'{2}','1','2','3'",
      "[{'label':'router.example:81','password':'pw','apps':[],"
      "'sites':['http://router.example:81']}]",
      "Row 3 was skipped: it is the browser" },
    { "/export/bitwarden",
      BITWARDEN ",,note,Shopping,milk,,0,,,,\n"
                ",1,login,Bank,a note,PIN: 9,0,'bank.example,m.bank.example,androidapp://org.bank,"
                "https://id.example/?of=a,evil.example',me,pw," SEED "\n",
      "[{'label':'Bank','username':'me','password':'pw','totp':'" STORED_SEED "',"
      "'imported_note':'a note\\nPIN: 9','apps':['org.bank'],"
      "'sites':['bank.example','m.bank.example','id.example']}]",
      "Row 2 was skipped: it has no user name" },
    { "/export/keepassxc",
      KEEPASSXC "'Root','Bank','me','pw','bank.example','','otpauth://totp/Bank:me?secret=" SEED
                "&period=30&digits=6&issuer=Bank','0','',''\n"
                "'Root/Recycle Bin','Old','me','old','','','','0','',''\n",
      "[{'label':'Bank','username':'me','password':'pw','totp':'" STORED_SEED "','apps':[],"
      "'sites':['bank.example']}]",
      "Row 3 was skipped: it is in the recycle bin" },
    { "/export/unusable-seed", BITWARDEN ",,login,Game,,,0,,me,,steam://ABC\n",
      "[{'label':'Game','username':'me','imported_note':'TOTP seed: steam://ABC','apps':[],"
      "'sites':[]}]",
      "Row 2 was imported without its TOTP seed" },
    { "/export/unusable-address", CHROME ",ssh://host,me,,\n",
      "[{'label':'Imported','username':'me','imported_note':'address: ssh://host','apps':[],"
      "'sites':[]}]",
      "without its address" },
    { "/export/unquoted-comma", CHROME "\nA,a.example,me,p,w,note\n", "[]",
      "Row 3 was skipped: it has more cells" },
    { "/export/short-row", CHROME "A,a.example,me", "[]", "ends before its password" },
    { "/export/rounded", CHROME "A,a.example,me,1.23457E+15,", "[]", "a spreadsheet has changed" },
    { "/export/spaced", "url, username, password\na.example, me, hunter22", "[]", "the spaces" },
    { "/export/formula", CHROME "A,a.example,me,#NAME?,", "[]", "a spreadsheet has changed" },
};

static void
test_export(gconstpointer data)
{
    const ExportCase *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Import) import = import_of(c->csv, &error);

    g_assert_no_error(error);
    assert_json(import->entries, c->entries);
    g_assert_cmpuint(import->remarks->len, ==, c->remark != NULL);
    if (c->remark)
        assert_holds(import->remarks->pdata[0], c->remark);
}

typedef struct {
    const char *path, *start, *delimiter, *newline, *encoding;
} SavedCase;

static const SavedCase saved[] = {
    { "/saved/clean", "", ",", "\n", "UTF-8" },
    { "/saved/windows", "\ufeff", ",", "\r\n", "UTF-8" },
    { "/saved/old-mac", "", ",", "\r", "UTF-8" },
    { "/saved/semicolons", "\ufeff", ";", "\r\n", "UTF-8" },
    { "/saved/declared", "sep=!\n", "!", "\r\n", "UTF-8" },
    { "/saved/unicode-text", "\ufeff", "\t", "\r\n", "UTF-16LE" },
    { "/saved/big-endian", "\ufeff", ",", "\n", "UTF-16BE" },
    { "/saved/no-mark", "", ";", "\n", "UTF-16LE" },
};

static void
test_saved(gconstpointer data)
{
    const SavedCase *c = data;
    g_autoptr(GString) text = g_string_new("\"Name\"|URL|Username|Password|Note||\n"
                                           "银行|bank.example|zoë|\"a,b;\"\"c😀\"|\"1\n\n2\"||\n"
                                           "||||||\n"
                                           "Shop|shop.example|me| p w \n\n");
    gsize length;

    g_string_prepend(text, c->start);
    g_string_replace(text, "|", c->delimiter, 0);
    g_string_replace(text, "\n", c->newline, 0);

    g_autofree char *bytes = g_convert(text->str, -1, c->encoding, "UTF-8", NULL, &length, NULL);
    g_autoptr(Import) import = import_parse(bytes, length, NULL);
    assert_json(import->entries,
                "[{'label':'银行','username':'zoë','password':'a,b;\\'c😀','apps':[],"
                "'imported_note':'1\\n\\n2','sites':['bank.example']},{'label':'Shop',"
                "'username':'me','password':' p w ','apps':[],'sites':['shop.example']}]");
    g_assert_cmpuint(import->remarks->len, ==, 0);
}

typedef struct {
    const char *path, *csv, *complaint;
} BadCase;

static const BadCase bad_files[] = {
    { "/bad/empty", "", "first row" },
    { "/bad/no-header", "A,a.example,me,hunter22\n", "first row" },
    { "/bad/latin-1", CHROME "A,a.example,zo\xeb,hunter22,\n", "CSV UTF-8" },
    { "/bad/cut-character", CHROME "A,a.example,me,hunter22\xe4\xb8", "CSV UTF-8" },
    { "/bad/cut-short", CHROME "A,a.example,me,pw,\nB,b.example,me,'hunter22", "Row 3" },
    { "/bad/one-column", "'name,url,username,password'\n'A,a.example,me,hunter22'\n", "one cell" },
    { "/bad/json", "{\n  'items': ['hunter22']\n}", "as CSV" },
};

static void
test_bad_file(gconstpointer data)
{
    const BadCase *c = data;
    g_autoptr(GError) error = NULL;

    g_assert_null(import_of(c->csv, &error));
    assert_holds(error->message, c->complaint);
    assert_lacks(error->message, "hunter22");
}

static void
test_many_rows(void)
{
    g_autofree char *rows = repeat("A,a.example,me,pw,\n", 20000);
    g_autofree char *csv = g_strconcat(CHROME, rows, NULL);
    g_autoptr(GError) error = NULL;

    g_assert_null(import_of(csv, &error));
    assert_holds(error->message, "more than 20000 rows");
}

static MergeCounts
merge(json_t *entries, const char *csv)
{
    g_autoptr(Import) import = import_of(csv, NULL);

    return merge_entries(entries, import->entries);
}

typedef struct {
    const char *path, *row; /* Merged into "Bank,bank.example,me,pw,a note". */
    MergeCounts counts;
    const char *last_label;
} MergeCase;

static const MergeCase merges[] = {
    { "/merge/same", "Bank,https://bank.example/other,me,pw,", { .known = 1 }, "Bank" },
    { "/merge/other-name", "Money,bank.example,me,pw,a note", { .known = 1 }, "Bank" },
    { "/merge/new-site", "BANK,m.bank.example,me,pw,", { .extended = 1 }, "Bank" },
    { "/merge/reused-password", "Shop,shop.example,me,pw,", { 1 }, "Shop" },
    { "/merge/new-password", "Bank,bank.example,me,new,", { 1, 1 }, "Bank (2)" },
    { "/merge/other-account", "bank,,you,pw,", { 1, 1 }, "bank (2)" },
    { "/merge/other-note", "Bank,bank.example,me,pw,more", { 1, 1 }, "Bank (2)" },
};

static void
test_merge(gconstpointer data)
{
    const MergeCase *c = data;
    g_autoptr(json_t) entries = json_array();
    g_autofree char *csv = g_strconcat(CHROME, c->row, NULL);

    merge(entries, CHROME "Bank,bank.example,me,pw,a note");
    MergeCounts counts = merge(entries, csv);

    g_assert_cmpmem(&counts, sizeof counts, &c->counts, sizeof counts);
    g_assert_cmpstr(json_get_string(json_array_get(entries, counts.added), "label"), ==,
                    c->last_label);
    g_assert_cmpstr(json_get_string(json_array_get(entries, 0), "imported_note"), ==, "a note");
    g_assert_cmpuint(merge(entries, csv).known, ==, 1);
}

/* With so few values, rows collide in every way. */
static void
test_twice_adds_nothing(void)
{
    static const char *const names[] = { "", "A", "a", "A (2)", "B" };
    static const char *const sites[] = { "", "a.example", "b.example" };
    static const char *const words[] = { "", "x", "y" };
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);

    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) csv = g_string_new(CHROME);
        g_autoptr(json_t) entries = json_array();

        for (int i = 0; i < 12; i++)
            g_string_append_printf(csv, "%s,%s,me,%s,%s\n", PICK(rand, names), PICK(rand, sites),
                                   PICK(rand, words), PICK(rand, words));
        merge(entries, csv->str);
        g_assert_cmpuint(merge(entries, csv->str).added, ==, 0);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(exports, test_export);
    ADD_ROWS(saved, test_saved);
    ADD_ROWS(bad_files, test_bad_file);
    ADD_ROWS(merges, test_merge);
    g_test_add_func("/bad/many-rows", test_many_rows);
    g_test_add_func("/merge/twice-adds-nothing", test_twice_adds_nothing);
    return g_test_run();
}
