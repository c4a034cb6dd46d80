/* The camera's rules, whatever its lens: it is on only while it is of use, and the person's closing
 * of it holds. It announces "camera" on the bus. Main thread only, but for camera_ask(). */
#pragma once

#include "base/bus.h"
#include "tools/registry.h"

enum { CAMERA_GRACE_MS = 15 * 1000, CAMERA_IDLE_MS = 60 * 1000 };

typedef struct Camera Camera;
typedef struct Lens Lens;

typedef enum { SHOT_FRAME, SHOT_CODE } ShotKind;

/* A system's camera with its viewfinder. It gives nothing that it has not shown a sign for. */
typedef struct {
    /* These two block, on the camera's lane, and fail as a Device does. The first names a source,
     * and changes `front` if there is none on that side. */
    char *(*choose)(Lens *self, gboolean *front, GError **error);
    /* Fails if the person could not see a sign now, wherever it was drawn. */
    gboolean (*check_view)(Lens *self, GError **error);

    gboolean (*open)(Lens *self, const char *source, GError **error);
    /* It is answered by camera_deliver() or camera_fail(), unless it is shut first. */
    void (*take)(Lens *self, ShotKind kind);
    void (*shut)(Lens *self);
    void (*free)(Lens *self);
} LensOps;

struct Lens {
    const LensOps *ops;
    Camera *camera; /* Set by camera_new(). */
};

/* Takes the lens. */
Camera *camera_new(Lens *lens, Bus *bus);
void camera_free(Camera *camera);

/* With NULL, the tools are withheld for that `reason`. */
void camera_tools_register(Registry *registry, Camera *camera, const char *reason);

Lane *camera_lane(const Camera *camera);
gboolean camera_is_on(const Camera *camera);
gboolean camera_was_closed_by_person(const Camera *camera);

/* Returns whether it was on. After the second, it stays off for a while. */
gboolean camera_stop(Camera *camera);
gboolean camera_close_as_person(Camera *camera);

/* For when the person themself wants it on again. */
void camera_forget_closing(Camera *camera);

/* For its lane. Returns a tool's result, which may be a soft failure; NULL only if cancelled. */
json_t *camera_ask(Camera *camera, ShotKind kind, gboolean front, guint timeout_ms,
                   GCancellable *cancel, GError **error);

/* For the lens. The first steals {png_base64, width, height} or {value, format}. */
void camera_deliver(Camera *camera, json_t *shot);
void camera_fail(Camera *camera, const char *why);
