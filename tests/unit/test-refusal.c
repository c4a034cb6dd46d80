#include "model/refusal.h"
#include "table.h"

#define KEY "sk-se/cret"
#define SAYS(words) "{'error':{'message':'" words "'}}"

typedef struct {
    const char *path;
    guint status; /* 200: the body is an event of the stream. */
    const char *body;
    ModelError cause;
    const char *words, *retry_after;
} CauseCase;

static const CauseCase causes[] = {
    { "/key/echoed", 401, SAYS("Bad " KEY ", " KEY), MODEL_ERROR_KEY, "Bad ***, ***" },
    { "/key/echoed-escaped", 401, SAYS("Bad sk-se\\/cret"), MODEL_ERROR_KEY, "Bad ***" },
    { "/key/echoed-in-odd-body", 401, "{'why':'sk-se\\/cret'}", MODEL_ERROR_KEY, "***" },
    { "/key/echoed-in-text", 403, "Denied\n" KEY, MODEL_ERROR_KEY, "Denied ***" },
    { "/key/gemini", 400, "[" SAYS("API key not valid.") "]", MODEL_ERROR_KEY, "400: API key not" },
    { "/credit/402", 402, "", MODEL_ERROR_CREDIT, "no credit" },
    { "/credit/openai", 429, "{'error':{'code':'insufficient_quota'}}", MODEL_ERROR_CREDIT,
      "no credit" },
    { "/credit/despite-delay", 429, "{'error':{'code':'insufficient_quota'}}", MODEL_ERROR_CREDIT,
      "no credit", "3" },
    { "/credit/anthropic", 400, SAYS("Your credit balance is too low"), MODEL_ERROR_CREDIT, "low" },
    { "/rate/402-with-delay", 402, SAYS("Insufficient credits"), MODEL_ERROR_RATE, "rate", "3" },
    { "/rate/about-tokens", 429, SAYS("Quota: input token count"), MODEL_ERROR_RATE, "rate" },
    { "/model/ollama", 404, "{'error':'model gpt-x not found'}", MODEL_ERROR_MODEL, "“gpt-x”" },
    { "/model/deepseek", 400, SAYS("Model Not Exist"), MODEL_ERROR_MODEL, "llm_model" },
    { "/address/404", 404, "{'detail':'Not Found'}", MODEL_ERROR_ADDRESS, "http://server/v1" },
    { "/address/page", 405, "<html>model not found</html>", MODEL_ERROR_ADDRESS, "(HTTP 405)" },
    { "/address/redirect", 308, "", MODEL_ERROR_ADDRESS, "llm_base_url" },
    { "/overflow/413", 413, "", MODEL_ERROR_OVERFLOW, "too long" },
    { "/overflow/llama", 400, "{'error':{'type':'exceed_context_size_error'}}",
      MODEL_ERROR_OVERFLOW, "too long" },
    { "/overflow/openai", 400, SAYS("maximum context length is 8"), MODEL_ERROR_OVERFLOW, "is 8" },
    { "/server/408", 408, "", MODEL_ERROR_SERVER, "408" },
    { "/server/409", 409, "", MODEL_ERROR_SERVER, "409" },
    { "/server/garbage", 529, "a\x1b\xff", MODEL_ERROR_SERVER, "a \xef\xbf\xbd" },
    { "/request", 422, "{'message':'Odd'}", MODEL_ERROR_REQUEST, "422: Odd" },
    { "/event/code", 200, "{'error':{'code':402,'message':'Pay'}}", MODEL_ERROR_CREDIT, "Pay" },
    { "/event/on-choice", 200, "{'choices':[" SAYS("Gone") "]}", MODEL_ERROR_SERVER, "(Gone)" },
};

static void
refuse(Refusal *refusal, guint status, const char *header, const char *value, const char *body)
{
    g_autoptr(SoupMessageHeaders) headers = soup_message_headers_new(SOUP_MESSAGE_HEADERS_RESPONSE);

    if (value)
        soup_message_headers_append(headers, header, value);
    refusal_set(refusal, status, headers, requote(body));
}

static void
test_cause(gconstpointer data)
{
    const CauseCase *c = data;
    g_auto(Endpoint) endpoint = { g_strdup("http://server/v1"), g_strdup("gpt-x"), g_strdup(KEY) };
    g_auto(Refusal) refusal = { 0 };
    g_autoptr(json_t) event = c->status == 200 ? parse(c->body) : NULL;
    g_autoptr(GError) error = NULL;

    if (event)
        g_assert_true(refusal_from_event(&refusal, event));
    else
        refuse(&refusal, c->status, "Retry-After", c->retry_after, c->body);
    refusal_explain(&refusal, &endpoint, &error);
    g_assert_error(error, MODEL_ERROR, (int)c->cause);
    assert_holds(error->message, c->words);
    assert_lacks(error->message, "cret");
}

typedef struct {
    const char *path, *header, *value;
    gint64 ms;
} DelayCase;

static const DelayCase delays[] = {
    { "/delay/seconds", "Retry-After", "3", 3000 },
    { "/delay/fraction", "retry-after", "0.5", 500 },
    { "/delay/ms", "retry-after-ms", "250", 250 },
    { "/delay/negative", "Retry-After", "-1", 0 },
    { "/delay/nan", "Retry-After", "nan", 0 },
    { "/delay/past", "Retry-After", "Wed, 21 Oct 2015 07:28:00 GMT", 0 },
    { "/delay/far-future", "Retry-After", "Fri, 01 Jan 2500 00:00:00 GMT", 604800000 },
    { "/delay/endless", "Retry-After", "1e999", 604800000 },
};

static void
test_delay(gconstpointer data)
{
    const DelayCase *c = data;
    g_auto(Refusal) refusal = { 0 };

    refuse(&refusal, 429, c->header, c->value, "");
    g_assert_cmpint(refusal.retry_after_ms, ==, c->ms);
}

static void
test_null_error(void)
{
    g_autoptr(json_t) event = parse("{'error':null,'choices':[{'delta':{'content':'error'}}]}");
    g_auto(Refusal) refusal = { 0 };

    g_assert_false(refusal_from_event(&refusal, event));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(causes, test_cause);
    ADD_ROWS(delays, test_delay);
    g_test_add_func("/event/null-error", test_null_error);
    return g_test_run();
}
