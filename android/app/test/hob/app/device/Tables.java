package hob.app.device;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.net.Uri;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.Robolectric;

/** A content provider over real SQLite, where an address's first segment names a table. */
public final class Tables extends ContentProvider {
    private static final List<Tables> OPEN = new ArrayList<>();

    final SQLiteDatabase database = SQLiteDatabase.create(null);

    static Tables serve(String authority, String... statements) {
        Tables tables = Robolectric.setupContentProvider(Tables.class, authority);

        for (String statement : statements) {
            tables.database.execSQL(statement);
        }
        OPEN.add(tables);
        return tables;
    }

    static void closeAll() {
        OPEN.forEach(tables -> tables.database.close());
        OPEN.clear();
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
        return database.query(uri.getPathSegments().get(0), columns, where, values, null, null,
                order);
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
        return ContentUris.withAppendedId(uri,
                database.insertOrThrow(uri.getPathSegments().get(0), null, values));
    }

    @Override
    public String getType(Uri uri) {
        return null;
    }

    @Override
    public int delete(Uri uri, String where, String[] values) {
        throw new AssertionError("Hob deletes nothing.");
    }

    @Override
    public int update(Uri uri, ContentValues row, String where, String[] values) {
        throw new AssertionError("Hob changes nothing.");
    }
}
