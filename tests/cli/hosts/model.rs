//! A model that says what the test tells it to, in the three protocols that the hosts speak.

use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

/// Every conversation of a test starts with it. Requests without it are a subagent's.
pub const TASK: &str = "Draft the design for the order export";

pub enum Move {
    Say(String),
    Call(&'static str, Value),
}

/// One request of the main agent's, which waits for its answer.
pub struct Turn {
    /// All its texts, each on a line.
    pub text: String,
    pub request: Value,
    answer: mpsc::Sender<Move>,
}

impl Turn {
    pub fn answer(self, answer: Move) {
        self.answer.send(answer).unwrap();
    }

    /// Answers with an error that no host retries.
    pub fn fail(self) {
        drop(self.answer);
    }

    pub fn say(self, text: &str) {
        self.answer(Move::Say(text.to_owned()));
    }

    #[track_caller]
    pub fn has(self, text: &str, times: usize) -> Turn {
        let lines = Vec::from_iter(
            self.text
                .lines()
                .filter(|line| line.contains("gatecard") || line.contains(text)),
        );
        assert_eq!(
            self.text.matches(text).count(),
            times,
            "{text:?} in {lines:#?}"
        );
        self
    }
}

pub struct Model {
    pub url: String,
    turns: mpsc::Receiver<Turn>,
    /// The texts of the requests that have tools and are not the main agent's.
    pub others: Arc<Mutex<Vec<String>>>,
}

impl Model {
    pub fn start() -> Model {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, turns) = mpsc::channel();
        let others = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&others);
        thread::spawn(move || {
            for (stream, number) in listener.incoming().flatten().zip(1..) {
                let (sender, log) = (sender.clone(), Arc::clone(&log));
                thread::spawn(move || serve(stream, number, &sender, &log));
            }
        });
        Model { url, turns, others }
    }

    pub fn is_left_alone_for(&self, time: Duration) -> bool {
        self.turns.recv_timeout(time).is_err()
    }

    pub fn next_turn(&self) -> Option<Turn> {
        self.turns.recv_timeout(Duration::from_secs(40)).ok()
    }
}

fn serve(
    mut stream: TcpStream,
    number: usize,
    turns: &mpsc::Sender<Turn>,
    others: &Mutex<Vec<String>>,
) -> Option<()> {
    let (path, request) = read_request(&stream)?;
    let mut text = String::new();
    for key in ["messages", "input"] {
        collect_texts(&request[key], &mut text);
    }
    let has_tools = request["tools"]
        .as_array()
        .is_some_and(|tools| !tools.is_empty());
    let mut answer = Move::Say("Fine.".to_owned());
    if has_tools && text.contains(TASK) && !path.contains("count_tokens") {
        let (sender, answered) = mpsc::channel();
        turns
            .send(Turn {
                text,
                request,
                answer: sender,
            })
            .ok()?;
        let Ok(given) = answered.recv() else {
            return stream
                .write_all(b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\n\r\nNo answer")
                .ok();
        };
        answer = given;
    } else if has_tools {
        others.lock().unwrap().push(text);
    }
    let events = match path.split('?').next()? {
        "/v1/messages" => as_messages(&answer, number),
        "/v1/responses" => as_responses(&answer, number),
        "/v1/chat/completions" => as_chat(&answer, number),
        _ => {
            return stream
                .write_all(b"HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n")
                .ok();
        }
    };
    write!(
        stream,
        "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n{events}"
    )
    .ok()
}

fn read_request(stream: &TcpStream) -> Option<(String, Value)> {
    let mut reader = BufReader::new(stream);
    let head = Vec::from_iter(
        reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty()),
    );
    let length = head.iter().find_map(|line| {
        line.to_lowercase()
            .strip_prefix("content-length:")?
            .trim()
            .parse()
            .ok()
    });
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok()?;
    Some((
        head.first()?.split(' ').nth(1)?.to_owned(),
        serde_json::from_slice(&body).unwrap_or_default(),
    ))
}

fn collect_texts(value: &Value, texts: &mut String) {
    match value {
        Value::String(text) => *texts += &format!("{text}\n"),
        Value::Array(items) => items.iter().for_each(|item| collect_texts(item, texts)),
        Value::Object(fields) => fields
            .values()
            .for_each(|field| collect_texts(field, texts)),
        _ => {}
    }
}

fn named_events(events: &[Value]) -> String {
    events
        .iter()
        .map(|event| {
            format!(
                "event: {}\ndata: {event}\n\n",
                event["type"].as_str().unwrap()
            )
        })
        .collect()
}

fn as_messages(answer: &Move, number: usize) -> String {
    let (block, delta, reason) = match answer {
        Move::Say(text) => (
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": text}),
            "end_turn",
        ),
        Move::Call(name, input) => (
            json!({"type": "tool_use", "id": format!("toolu_{number}"), "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
    };
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let message = json!({"id": format!("msg_{number}"), "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": usage});
    named_events(&[
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}),
        json!({"type": "message_stop"}),
    ])
}

fn as_responses(answer: &Move, number: usize) -> String {
    let id = format!("id_{number}");
    let item = match answer {
        Move::Say(text) => {
            json!({"type": "message", "id": id, "role": "assistant", "content": [{"type": "output_text", "text": text}]})
        }
        Move::Call(name, Value::String(input)) => {
            json!({"type": "custom_tool_call", "call_id": id, "name": name, "input": input})
        }
        Move::Call(name, input) => {
            json!({"type": "function_call", "call_id": id, "namespace": "multi_agent_v1", "name": name, "arguments": input.to_string()})
        }
    };
    named_events(&[
        json!({"type": "response.created", "response": {"id": id}}),
        json!({"type": "response.output_item.done", "item": item}),
        json!({"type": "response.completed", "response": {"id": id}}),
    ])
}

fn as_chat(answer: &Move, number: usize) -> String {
    let id = format!("id_{number}");
    let (delta, reason) = match answer {
        Move::Say(text) => (json!({"role": "assistant", "content": text}), "stop"),
        Move::Call(name, input) => {
            let call = json!({"index": 0, "id": id, "type": "function", "function": {"name": name, "arguments": input.to_string()}});
            (
                json!({"role": "assistant", "tool_calls": [call]}),
                "tool_calls",
            )
        }
    };
    let chunk = |choice: Value| {
        let usage = json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2});
        json!({"id": id, "object": "chat.completion.chunk", "created": 1, "model": "mock", "choices": [choice], "usage": usage})
    };
    let first = chunk(json!({"index": 0, "delta": delta, "finish_reason": null}));
    let last = chunk(json!({"index": 0, "delta": {}, "finish_reason": reason}));
    format!("data: {first}\n\ndata: {last}\n\ndata: [DONE]\n\n")
}
