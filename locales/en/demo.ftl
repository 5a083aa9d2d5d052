## The demo

demo-label = demo with a simulated agent
demo-guide = Press { $key }, read the document, and approve it or send it back. Nothing here is real.
demo-agent-answers = The simulated agent answers in a moment.
demo-agent-done = The simulated agent has done its part.
demo-plain = This is a demo on a scratch project. Its agent is simulated, and nothing here is real. The run wishlist leads through all six gates; cancel ends the demo.
demo-revised = { $count ->
    [0] *Revised by the simulated agent with wording prepared in advance.*
   *[other] *Revised by the simulated agent, which cannot read notes and used wording prepared in advance.*
}
demo-not-empty = { $path } is not empty. Name a new or empty folder for the demo project.
demo-kept = The demo project has been written. Open it with: gatecard --dir { $path }
demo-reply-answer = I am simulated and cannot read your question. A real agent answers here, and changes no file.
demo-reply-changed = Changed, because the old wording left this open.
demo-reply-reason = I left this as it is, because the approved requirements ask for it.
demo-reply-done = Done.
demo-check = payment
