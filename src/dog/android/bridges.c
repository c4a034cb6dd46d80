/* Android has no serial drivers. These are the USB control transfers that set each bridge to 115200
 * baud and 8N1. Each drops DTR and RTS first and raises them last, which restarts the dongle. */
#include "dog/android/android.h"

enum { CLASS_COMMUNICATIONS = 2, CLASS_VENDOR = 0xff };
enum { VENDOR_OUT = 0x40, VENDOR_IN = 0xc0, VENDOR_TO_INTERFACE = 0x41, CLASS_TO_INTERFACE = 0x21 };
enum { PL2303_CLASSIC = 0x2303 };

/* A list of them ends with a type of 0. */
typedef struct {
    guint8 type, request;
    guint16 value, index;
    guint8 length;
    guint8 data[7];
} Transfer;

#define BAUD_115200 0x00, 0xc2, 0x01, 0x00

static const Transfer cdc[] = {
    { CLASS_TO_INTERFACE, 0x22, 0 },
    { CLASS_TO_INTERFACE, 0x20, 0, 0, 7, { BAUD_115200, 0, 0, 8 } },
    { CLASS_TO_INTERFACE, 0x22, 3 },
    { 0 },
};

static const Transfer ch340[] = {
    { VENDOR_IN, 0x5f, 0, 0, 2 },         /* Its version. */
    { VENDOR_OUT, 0xa1 },                 /* Start. */
    { VENDOR_OUT, 0xa4, 0xffff },         /* The modem lines, inverted. */
    { VENDOR_OUT, 0x9a, 0x1312, 0xcc83 }, /* Divisor and prescaler; 0x80 passes on short packets. */
    { VENDOR_OUT, 0x9a, 0x0f2c, 0x0008 },
    { VENDOR_OUT, 0x9a, 0x2518, 0x00c3 }, /* Receive, send, eight bits. */
    { VENDOR_OUT, 0xa4, 0xff9f },
    { 0 },
};

static const Transfer ftdi[] = {
    { VENDOR_OUT, 0 },         /* Reset. */
    { VENDOR_OUT, 1, 0x0300 }, /* The modem lines, under their mask. */
    { VENDOR_OUT, 2 },         /* No flow control. */
    { VENDOR_OUT, 3, 26 },     /* A divisor of 3 MHz. */
    { VENDOR_OUT, 4, 8 },      /* Bits. */
    { VENDOR_OUT, 1, 0x0303 }, { 0 },
};

static const Transfer cp210x[] = {
    { VENDOR_TO_INTERFACE, 0x00, 1 },      /* Enable. */
    { VENDOR_TO_INTERFACE, 0x07, 0x0300 }, /* The modem lines, under their mask. */
    { VENDOR_TO_INTERFACE, 0x1e, 0, 0, 4, { BAUD_115200 } },
    { VENDOR_TO_INTERFACE, 0x03, 0x0800 }, /* Bits. */
    { VENDOR_TO_INTERFACE, 0x07, 0x0303 },
    { 0 },
};

/* Its maker does not say what this does. It is as a CDC device afterwards, and later chips at once.
 */
static const Transfer pl2303_start[] = {
    { VENDOR_IN, 1, 0x8484, 0, 1 }, { VENDOR_OUT, 1, 0x0404, 0 },   { VENDOR_IN, 1, 0x8484, 0, 1 },
    { VENDOR_IN, 1, 0x8383, 0, 1 }, { VENDOR_IN, 1, 0x8484, 0, 1 }, { VENDOR_OUT, 1, 0x0404, 1 },
    { VENDOR_IN, 1, 0x8484, 0, 1 }, { VENDOR_IN, 1, 0x8383, 0, 1 }, { VENDOR_OUT, 1, 0, 1 },
    { VENDOR_OUT, 1, 1, 0 },        { VENDOR_OUT, 1, 2, 0x44 },     { 0 },
};

/* The likeliest first. A maker's chips of the communications class, such as the CH9102, are CDC. */
static const struct {
    guint16 vendor;
    const Transfer *setup; /* For its chips of a class of their own. */
    int status_bytes;      /* That begin each packet of theirs. */
} makers[] = {
    { 0x1a86, ch340 }, { 0x0403, ftdi, 2 }, { 0x10c4, cp210x }, { 0x067b, cdc }, { 0x2341 },
};

/* The number of its first interface of that class, or -1. */
static int
find_interface(const json_t *device, int class)
{
    const json_t *interface;
    gsize i;

    json_array_foreach(json_object_get(device, "interfaces"), i, interface) {
        if (json_get_int(interface, "class", 0) == class)
            return (int)json_get_int(interface, "id", 0);
    }
    return -1;
}

int
bridge_rank(const json_t *device)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(makers); i++) {
        if (makers[i].vendor == json_get_int(device, "vendor", 0) &&
            (find_interface(device, CLASS_COMMUNICATIONS) >= 0 ||
             (makers[i].setup && find_interface(device, CLASS_VENDOR) >= 0)))
            return i;
    }
    return -1;
}

static void
add_transfers(json_t *list, const Transfer *transfer, int interface)
{
    for (; transfer->type; transfer++) {
        g_autofree char *data = g_base64_encode(transfer->data, transfer->length);

        json_array_append_new(list, json_pack("{si si si si ss}", "type", transfer->type, "request",
                                              transfer->request, "value", transfer->value, "index",
                                              transfer->index + interface, "data", data));
    }
}

json_t *
bridge_plan(const json_t *device)
{
    int maker = bridge_rank(device), control = find_interface(device, CLASS_COMMUNICATIONS);
    gboolean is_cdc = control >= 0;
    json_t *setup = json_array();

    if (makers[maker].setup == cdc && json_get_int(device, "product", 0) == PL2303_CLASSIC)
        add_transfers(setup, pl2303_start, 0);
    add_transfers(setup, is_cdc ? cdc : makers[maker].setup, MAX(control, 0));
    return json_pack("{ss so si}", "path", json_get_text(device, "path"), "setup", setup,
                     "status_bytes", is_cdc ? 0 : makers[maker].status_bytes);
}
