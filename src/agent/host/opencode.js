// Written by `gatecard hook install opencode`, and removed by `gatecard hook uninstall opencode`.
// It passes what happens in a session to gatecard's hook, and the hook's replies to the agent.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";

const COMMAND = [/* the command */];

export const Gatecard = async ({ client, directory }) => {
  const sessions = new Map();

  // Gives the reply's text, or nothing if the hook is silent, missing or has been ended.
  function ask(sessionID, fields, signal) {
    return new Promise((resolve) => {
      const hook = spawn(COMMAND[0], COMMAND.slice(1), { stdio: ["pipe", "pipe", "ignore"], signal });
      let output = "";
      hook.stdout.setEncoding("utf8").on("data", (part) => (output += part));
      hook.on("error", () => resolve(""));
      hook.stdin.on("error", () => resolve(""));
      hook.on("close", () => {
        try {
          const reply = JSON.parse(output);
          resolve(reply.reason ?? reply.hookSpecificOutput.additionalContext);
        } catch {
          resolve("");
        }
      });
      hook.stdin.end(JSON.stringify({ session_id: sessionID, cwd: directory, ...fields }));
    });
  }

  async function session(id) {
    if (!sessions.has(id)) {
      const { data } = await client.session.get({ path: { id } });
      sessions.set(id, { isSubagent: Boolean(data?.parentID), start: "startup", wait: null });
    }
    return sessions.get(id);
  }

  function textOf(parts) {
    return parts.filter((part) => part.type === "text").map((part) => part.text).join("\n");
  }

  // Gives the agent, model and effort of the last prompt. A prompt that leaves them out resets them.
  function choiceIn(messages) {
    const { agent, model, variant } = messages?.findLast(({ info }) => info.role === "user")?.info ?? {};
    return {
      agent,
      model: model && { providerID: model.providerID, modelID: model.modelID },
      variant: model?.variant ?? variant,
    };
  }

  async function waitForDecision(id) {
    const state = await session(id);
    if (state.isSubagent || state.wait) return;
    state.wait = new AbortController();
    const { signal } = state.wait;
    const { data } = await client.session.messages({ path: { id } });
    const last = data?.at(-1);
    // A session is also idle after an error or an interruption, and the next step is then the person's.
    // It can be idle before the error is stored. Its last message is then not completed yet.
    if (last?.info.error || !last?.info.time?.completed) {
      if (!signal.aborted) state.wait = null;
      return;
    }
    const fields = { hook_event_name: "Stop", last_assistant_message: textOf(last?.parts ?? []) };
    const text = await ask(id, fields, signal);
    if (!signal.aborted) state.wait = null;
    if (text) {
      await client.session.promptAsync({ path: { id }, body: { ...choiceIn(data), parts: [{ type: "text", text }] } });
    }
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const state = await session(sessionID);
      if (state.isSubagent) return;
      // The chat is in use again, so the turn that has stopped waits no longer.
      state.wait?.abort();
      state.wait = null;
      const events = [{ hook_event_name: "UserPromptSubmit", prompt: textOf(parts) }];
      if (state.start) events.unshift({ hook_event_name: "SessionStart", source: state.start });
      state.start = null;
      for (const fields of events) {
        const text = await ask(sessionID, fields);
        if (text) {
          parts.push({ id: `prt_${randomUUID()}`, sessionID, messageID: message.id, type: "text", text, synthetic: true });
        }
      }
    },
    event: async ({ event }) => {
      const id = event.properties?.sessionID;
      if (event.type === "session.compacted") (await session(id)).start = "compact";
      if (event.type === "session.idle") await waitForDecision(id);
    },
  };
};
