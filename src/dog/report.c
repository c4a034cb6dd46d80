#include "dog/report.h"

#include "base/json-digits.h"

enum { BAUD = 115200 };

static const struct {
    const char *aborted_by, *stopped_by, *note;
} endings[] = {
    [END_NONE] = { 0 },
    [END_REACHED] = { NULL, "reached", "Measured after the dog had come to rest." },
    [END_TIMEOUT] = { NULL, "timeout",
                      "Time ran out first. The dog may be stuck, or this device is not on it." },
    [END_INTERRUPTED] = { NULL, "interrupted", "A stop or another motion came first." },
    [END_FALLEN] = { "fallen", "fallen", "The dog tipped over. Ask the person to stand it up." },
    [END_UNACKNOWLEDGED] = { "unacknowledged", "error", "The dog did not acknowledge it." },
    [END_UNPLUGGED] = { "unplugged", "error", "The dongle was unplugged." },
    [END_RESET] = { "reset", "error", "The dongle restarted." },
    [END_STALLED] = { "suspended", "error", "Hob was suspended." },
    [END_BLIND] = { "sensor", "error", "The sensor fell silent, so the angle is incomplete." },
    [END_WRONG_WAY] = { "wrong_way", "error", "The dog turned the other way, by the sensor." },
};

static json_t *
rounded(double value)
{
    return isnan(value) ? json_null() : json_rounded(value, 1);
}

static json_t *
seconds(gint64 ms)
{
    return json_real((double)ms / 1000);
}

static const char *
unless_empty(const char *text)
{
    return *text ? text : NULL;
}

static const char *
pose_name(gboolean is_raised)
{
    return is_raised ? "raised" : "normal";
}

static char *
label(const Step *step)
{
    if (step->way == WAY_PAUSE)
        return g_strdup(way_names[WAY_PAUSE]);
    return g_strjoin(" ", step->on_legs ? "legged" : "wheeled", way_names[step->way], NULL);
}

json_t *
report_motion(const Pilot *pilot)
{
    g_autofree char *text = pilot_step(pilot) ? label(pilot_step(pilot)) : NULL;

    return json_text(text);
}

static json_t *
moving(const Pilot *pilot)
{
    return pilot_has_runaway(pilot) ? json_null() : json_boolean(pilot_step(pilot));
}

static json_t *
plan(const Order *order)
{
    json_t *lines = json_array();

    for (guint i = 0; i < order->count; i++) {
        g_autofree char *text = label(&order->steps[i]);
        char time[G_ASCII_DTOSTR_BUF_SIZE];

        g_ascii_formatd(time, sizeof time, "%g", (double)order->steps[i].ms / 1000);
        json_array_append_new(lines, json_sprintf("%s %s s", text, time));
    }
    return lines;
}

static json_t *
reading(const Telemetry *telemetry, int value)
{
    return telemetry->at && value != READING_UNKNOWN ? json_integer(value) : json_null();
}

static json_t *
telemetry(const Pilot *pilot)
{
    const Telemetry *last = &pilot->radio.cable.telemetry;

    return json_pack("{so so so sb}", "distance_cm", reading(last, last->distance_cm),
                     "battery_pct", reading(last, last->battery_pct), "age_ms",
                     last->at ? json_integer(pilot->now - last->at) : json_null(), "supported",
                     last->at != 0);
}

static const char *
radio_fault(const Pilot *pilot)
{
    return strstr(pilot->radio.cable.banner, "ERR")
               ? "The dongle reports that its own radio does not answer. Its wiring is at fault, "
                 "and not the dog."
               : NULL;
}

static const char *
explain(const Pilot *pilot, const Gear *gear, Outcome outcome)
{
    switch (outcome) {
    case OUTCOME_NO_ACK:
        return radio_fault(pilot)
                   ?: "The dog did not acknowledge it. It may be switched off, or out of range.";
    case OUTCOME_SILENT:
        return radio_fault(pilot) ?: "The dongle did not answer, so it was not acknowledged.";
    case OUTCOME_NO_LINK:
        return gear->trouble ?: "The dongle's port is closed.";
    case OUTCOME_OVERTAKEN:
        return "A stop came first.";
    case OUTCOME_BLIND:
        return gear->sensor ? "The sensor gives no readings." : report_blindness(NULL);
    case OUTCOME_MOVING:
        return "The dog is moving. Stop it first.";
    default:
        return NULL;
    }
}

const char *
report_blindness(const Sensor *sensor)
{
    if (!sensor)
        return "This device has no orientation sensor.";
    return sensor->has_bearing ? NULL : "This device has no gyroscope.";
}

/* Sets the member `verdict`, and either the note or the error. */
static json_t *
conclude(json_t *result, const char *verdict, Outcome outcome, const char *why, const char *note)
{
    if (verdict)
        json_set_bool(result, verdict, outcome == OUTCOME_OK);
    if (outcome == OUTCOME_OK || outcome == OUTCOME_NO_ACK || outcome == OUTCOME_SILENT)
        json_set_string(result, "ack", outcome == OUTCOME_OK ? "OK" : "NO-ACK");
    json_set_string(result, "error", why);
    json_set_string(result, "note", why ? NULL : note);
    return result;
}

static json_t *
last_turn(const Turn *turn)
{
    if (turn->is_measuring || turn->ending == END_NONE)
        return json_null();
    return json_pack("{ss sf so so so sb ss ss}", "motion", way_names[turn->way], "target_deg",
                     turn->target, "turned_deg", rounded(turn->turned), "overshoot_deg",
                     rounded(turn->turned - turn->target), "at_stop_deg", rounded(turn->at_stop),
                     "reached", turn->ending == END_REACHED, "stopped_by",
                     endings[turn->ending].stopped_by, "note", endings[turn->ending].note);
}

static json_t *
posture(const Pilot *pilot, const Sensor *sensor)
{
    const Attitude *attitude = &pilot->attitude;
    gboolean is_fresh = attitude_is_fresh(attitude, pilot->now);

    if (!sensor)
        return json_pack("{sn sb ss}", "sensor", "available", FALSE, "why", report_blindness(NULL));
    return json_pack("{ss sb sb so sb so}", "sensor", sensor->name, "available", TRUE, "fresh",
                     is_fresh, "tilt_deg", rounded(attitude_tilt(attitude, pilot->now)),
                     "upright_ref", attitude->has_upright, "vibration",
                     rounded(is_fresh ? attitude->vibration : NAN));
}

static json_t *
link_status(const Pilot *pilot, const Gear *gear)
{
    const Cable *cable = &pilot->radio.cable;
    const Dongle *dongle = gear->dongle;
    const char command[] = { cable_last_command(cable), '\0' };
    const char *permission = dongle->is_permitted ? "granted" : "needed";

    return json_pack("{sb ss? so ss sb si ss? ss? ss? so}", "attached", dongle->path != NULL,
                     "device", unless_empty(dongle->usb_id), "port", json_text(dongle->path),
                     "permission", dongle->path ? permission : "no_device", "open",
                     pilot->radio.link != LINK_CLOSED, "baud", BAUD, "banner",
                     unless_empty(cable->banner), "last_cmd", unless_empty(command), "last_reply",
                     unless_empty(cable->last_reply), "error", json_text(gear->trouble));
}

static json_t *
sequence(const Motion *motion)
{
    if (motion->order.kind != ORDER_ROUTINE)
        return json_pack("{sb sn sn sn}", "running", FALSE, "step", "of", "plan");
    return json_pack("{sb si si so}", "running", TRUE, "step", (int)motion->step + 1, "of",
                     (int)motion->order.count, "plan", plan(&motion->order));
}

static json_t *
turn(const Turn *current)
{
    if (!current->is_measuring)
        return json_pack("{sb sn sn}", "running", FALSE, "target_deg", "turned_deg");
    return json_pack("{sb sf so}", "running", TRUE, "target_deg", current->target, "turned_deg",
                     rounded(current->turned));
}

/* Unknown for a turn, which ends by its angle. */
static json_t *
remaining_ms(const Pilot *pilot)
{
    const Motion *motion = &pilot->motion;

    if (!pilot_step(pilot) || motion->order.kind == ORDER_TURN)
        return json_null();
    return json_integer(MAX(motion->step_ends_at - pilot->now, 0) +
                        order_total_ms(&motion->order, motion->step + 1));
}

static json_t *
status(const Pilot *pilot, const Gear *gear)
{
    const Radio *radio = &pilot->radio;
    json_t *result = link_status(pilot, gear);

    json_object_update_new(
        result,
        json_pack("{so so so ss ss ss? so so so so so}", "moving", moving(pilot), "motion",
                  report_motion(pilot), "remaining_ms", remaining_ms(pilot), "speed",
                  speed_names[radio->speed], "pose", pose_name(radio->is_raised), "aborted_by",
                  endings[pilot->ending].aborted_by, "telemetry", telemetry(pilot), "sequence",
                  sequence(&pilot->motion), "turn", turn(&pilot->turn), "last_turn",
                  last_turn(&pilot->turn), "posture", posture(pilot, gear->sensor)));
    json_set_string(result, "note", radio_fault(pilot));
    if (pilot_has_runaway(pilot))
        json_set_string(
            result, "note",
            "No stop has been acknowledged, so the dog may be moving. Tell the person.");
    return result;
}

static json_t *
calibration(const Pilot *pilot, const char *why)
{
    if (why)
        return json_pack("{sb ss so}", "calibrated", FALSE, "why", why, "moving", moving(pilot));
    return json_pack("{sb so so ss}", "calibrated", TRUE, "was_tilt_deg", rounded(pilot->was_tilt),
                     "vibration", rounded(pilot->attitude.vibration), "note",
                     "How the dog stands now counts as upright.");
}

json_t *
report_order(const Pilot *pilot, const Gear *gear)
{
    const Order *order = &pilot->order;
    const Step *step = &order->steps[0];
    Outcome outcome = pilot->outcome;
    const char *why = explain(pilot, gear, outcome);

    switch (order->kind) {
    case ORDER_MOVE:
        return conclude(json_pack("{ss so sb}", "motion", way_names[step->way], "seconds",
                                  seconds(step->ms), "stops_by_itself", TRUE),
                        "sent", outcome, why, "Under way. Another motion would replace it.");
    case ORDER_ROUTINE:
        return conclude(json_pack("{si so so}", "steps", (int)order->count, "total_seconds",
                                  seconds(order_total_ms(order, 0)), "plan", plan(order)),
                        "started", outcome, why, "Under way. It ends with a stop.");
    case ORDER_TURN:
        return conclude(json_pack("{ss sf so}", "motion", way_names[step->way], "target_deg",
                                  order->degrees, "expected_seconds",
                                  rounded((double)order_expected_turn_ms(order) / 1000)),
                        "started", outcome, why,
                        "Under way. The measured angle will be in dog_status, as last_turn.");
    case ORDER_SENSE:
        return conclude(json_pack("{so so so}", "telemetry", telemetry(pilot), "moving",
                                  moving(pilot), "motion", report_motion(pilot)),
                        NULL, outcome, why, NULL);
    case ORDER_SPEED:
        return conclude(json_pack("{ss}", "speed", speed_names[order->speed]), "applied", outcome,
                        why, "For the wheels, from the next motion on.");
    case ORDER_POSE:
        return conclude(json_pack("{ss}", "pose", pose_name(order->is_raised)), "applied", outcome,
                        why, "Any stop, as at the end of a motion, returns it to normal.");
    case ORDER_CALIBRATE:
        return calibration(pilot, why);
    default:
        return status(pilot, gear);
    }
}

json_t *
report_stop(const Pilot *pilot, const Gear *gear, json_t *was_moving)
{
    Outcome outcome = pilot->radio.stop.outcome;
    json_t *result =
        conclude(json_pack("{sO}", "was_moving", was_moving), "stopped", outcome, NULL,
                 outcome == OUTCOME_OK ? "The dog stands, in its normal stance." : NULL);

    if (outcome != OUTCOME_OK)
        json_set_printf(
            result, "error",
            "%s Hob stops the dog as soon as it can reach it. If it is moving, tell the "
            "person to switch it off.",
            explain(pilot, gear, outcome));
    return result;
}
