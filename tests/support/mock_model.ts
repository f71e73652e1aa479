// A stand-in for the four hosts' model APIs. It records each request and answers from a script.

function anthropic({ text, tool, input }, id, body) {
  const usage = { input_tokens: 24_000, output_tokens: 40 };
  const message = { id, type: "message", role: "assistant", model: body.model, usage };
  const stop_reason = tool ? "tool_use" : "end_turn";
  const [content_block, delta] = tool
    ? [
      { type: "tool_use", id, name: tool, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]
    : [{ type: "text", text: "" }, { type: "text_delta", text }];
  if (!body.stream) return { ...message, stop_reason, content: [{ type: "text", text }] };
  return [
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
}

function responses({ text, tool, input, namespace }, id) {
  const item = tool
    ? {
      type: "function_call",
      call_id: id,
      namespace,
      name: tool,
      arguments: JSON.stringify(input),
    }
    : { type: "message", role: "assistant", id, content: [{ type: "output_text", text }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

function chatCompletions({ text, tool, input }, id) {
  const call = { name: tool, arguments: JSON.stringify(input) };
  const delta = tool
    ? { role: "assistant", tool_calls: [{ index: 0, id, type: "function", function: call }] }
    : { role: "assistant", content: text };
  const chunk = (choice) => ({ id, choices: [{ index: 0, ...choice }] });
  return [
    chunk({ delta }),
    chunk({ delta: {}, finish_reason: tool ? "tool_calls" : "stop" }),
    "[DONE]",
  ];
}

function gemini({ text, tool, input, tokens = 100_000 }) {
  const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
  const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
  return { candidates, usageMetadata: { promptTokenCount: tokens } };
}

const APIS = {
  "/v1/messages": anthropic,
  "/v1/responses": responses,
  "/v1/chat/completions": chatCompletions,
  ":generateContent": gemini,
  ":streamGenerateContent": (step) => [gemini(step)],
};

function eventStream(events) {
  const text = events.map((event) =>
    (event.type ? `event: ${event.type}\n` : "") +
    `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`
  );
  return new Response(text.join(""), { headers: { "content-type": "text/event-stream" } });
}

/** Every string in a request, as one text. */
function textOf(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(textOf).join("\n") : "";
}

export class MockModel {
  /** The text of each request that offered tools. Those for titles and the like offer none. */
  requests = [];
  #script = [];
  #answered = 0;
  #closing = Promise.withResolvers();
  #server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => this.#answer(request),
  );
  url = `http://127.0.0.1:${this.#server.addr.port}`;

  /** Queues answers: `{text}`, `{tool, input}`, an error `{refuse}`, or `{hang: true}` for none. */
  willAnswer(...steps) {
    this.#script.push(...steps);
  }

  /** The requests that arrive while `action` runs. */
  async during(action) {
    const start = this.requests.length;
    await action();
    return this.requests.slice(start);
  }

  async #answer(request) {
    const { pathname } = new URL(request.url);
    const api = Object.entries(APIS).find(([ending]) => pathname.endsWith(ending))?.[1];
    if (!api || request.method !== "POST") return Response.json({}, { status: 404 });
    const body = await request.json();
    const { tools, ...rest } = body;
    if (tools?.length) this.requests.push(textOf(rest));
    const step = { text: "Noted.", ...tools?.length ? this.#script.shift() : {} };
    if (step.hang) await this.#closing.promise;
    if (step.refuse) {
      const error = { type: "invalid_request_error", message: step.refuse };
      return Response.json({ type: "error", error }, { status: 400 });
    }
    const answer = api(step, `mock_${Date.now()}_${this.#answered++}`, body);
    return Array.isArray(answer) ? eventStream(answer) : Response.json(answer);
  }

  async close() {
    this.#closing.resolve();
    await this.#server.shutdown();
  }
}
