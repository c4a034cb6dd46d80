/* JSON-RPC 2.0 as the Model Context Protocol uses it: what both of Hob's ends share. */
#pragma once

#include "base/json.h"

/* The first has no handshake: each request says its revision. The second is the last with one. */
#define MCP_STATELESS "2026-07-28"
#define MCP_HANDSHAKE "2025-11-25"

/* Members of `_meta`, in MCP_STATELESS. */
#define MCP_META_VERSION "io.modelcontextprotocol/protocolVersion"
#define MCP_META_CAPABILITIES "io.modelcontextprotocol/clientCapabilities"
#define MCP_META_CLIENT "io.modelcontextprotocol/clientInfo"
#define MCP_META_SERVER "io.modelcontextprotocol/serverInfo"
#define MCP_META_SUBSCRIPTION "io.modelcontextprotocol/subscriptionId"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_UNSUPPORTED_VERSION = -32022,
} RpcCode;

typedef enum { RPC_INVALID, RPC_REQUEST, RPC_NOTIFICATION, RPC_RESPONSE } RpcKind;

RpcKind rpc_kind(const json_t *message);

/* Borrowed; NULL unless it is a string or an integer. Compare two with json_equal(). */
json_t *rpc_id(const json_t *message);

/* These borrow `id`, and steal `params`, `result` and `data`. `params` and `data` may be NULL; so
 * may an error's `id`, when it could not be read. */
json_t *rpc_request(json_t *id, const char *method, json_t *params);
json_t *rpc_notification(const char *method, json_t *params);
json_t *rpc_result(json_t *id, json_t *result);
json_t *rpc_error(json_t *id, RpcCode code, const char *message, json_t *data);

/* Whether it is MCP_HANDSHAKE or a released revision before it. Tools are alike in all of them. */
gboolean mcp_has_handshake(const char *revision);

/* Hob's `clientInfo` or `serverInfo`. */
json_t *mcp_identity(void);
