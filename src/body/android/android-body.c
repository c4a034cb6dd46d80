#include "body/android/android-body.h"

#include "body/device/device.h"

static void
android_free(Body *body)
{
    if (body->device)
        body->device->ops->free(body->device);
    g_free(body);
}

static const BodyOps android_ops = { .free = android_free };

Body *
android_body_new(Bus *bus, Aside *aside)
{
    Body *body = g_new(Body, 1);

    *body = (Body){ &android_ops, 0, "an Android phone", .name = "android" };
    return body;
}
