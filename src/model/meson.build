sources += files(
  'adapter.c',
  'anthropic-reply.c',
  'anthropic-request.c',
  'chat-reply.c',
  'chat-request.c',
  'client.c',
  'dialect.c',
  'draft.c',
  'endpoint.c',
  'event-stream.c',
  'exchange.c',
  'http.c',
  'message.c',
  'meter.c',
  'model.c',
  'quirks.c',
  'refusal.c',
  'replay.c',
  'responses-reply.c',
  'responses-request.c',
  'scrub.c',
  'spending.c',
  'usage.c',
  'written-call.c',
)
libraries += dependency('libsoup-3.0', version: '>= 3.2')

if not for_android
  subdir('embedded')
endif
