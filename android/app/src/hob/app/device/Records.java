package hob.app.device;

import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.net.Uri;
import android.os.CancellationSignal;
import hob.app.Json;
import hob.app.Refusal;
import java.util.Iterator;
import java.util.TimeZone;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The content providers. The core knows their tables. */
final class Records {
    private Records() {
    }

    /** The limit is kept here, since some providers refuse one in the query. */
    static JSONArray query(Context context, JSONObject query, CancellationSignal cancel)
            throws Refusal, JSONException {
        String[] columns = DevicePart.strings(query.getJSONArray("columns"));
        int limit = query.optInt("limit", Integer.MAX_VALUE);
        JSONArray rows = new JSONArray();
        Cursor cursor = context.getContentResolver().query(Uri.parse(query.getString("uri")),
                columns, query.optString("where", null), null, query.optString("order", null),
                cancel);

        if (cursor == null) {
            throw Refusal.missing("This device keeps no such records.");
        }
        try {
            while (rows.length() < limit && cursor.moveToNext()) {
                rows.put(read(cursor, columns));
            }
        } finally {
            cursor.close();
        }
        return rows;
    }

    static JSONObject insert(Context context, JSONObject row) throws Refusal, JSONException {
        JSONObject given = row.getJSONObject("values");
        ContentValues values = new ContentValues();

        for (Iterator<String> keys = given.keys(); keys.hasNext();) {
            String key = keys.next();

            if (given.get(key) instanceof Number) {
                values.put(key, given.getLong(key));
            } else {
                values.put(key, given.getString(key));
            }
        }
        if (row.has("zone_column")) {
            values.put(row.getString("zone_column"), TimeZone.getDefault().getID());
        }

        Uri added = context.getContentResolver().insert(Uri.parse(row.getString("uri")), values);
        if (added == null) {
            throw new Refusal("The phone did not take it. Add it in its own app.");
        }
        return Json.of("uri", added.toString());
    }

    private static JSONObject read(Cursor cursor, String[] columns) throws JSONException {
        JSONObject row = new JSONObject();

        for (int i = 0; i < columns.length; i++) {
            if (cursor.getType(i) == Cursor.FIELD_TYPE_INTEGER) {
                row.put(columns[i], cursor.getLong(i));
            } else if (cursor.getType(i) == Cursor.FIELD_TYPE_STRING) {
                row.put(columns[i], cursor.getString(i));
            }
        }
        return row;
    }
}
