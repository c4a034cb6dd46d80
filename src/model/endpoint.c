#include "model/endpoint.h"

void
endpoint_clear(Endpoint *endpoint)
{
    g_free(endpoint->base_url);
    g_free(endpoint->model);
    g_free(endpoint->key);
    *endpoint = (Endpoint){ 0 };
}
