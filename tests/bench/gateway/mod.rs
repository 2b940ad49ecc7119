//! What the gateway adds to a long request, beside nginx, and its memory with many streams open.

mod wire;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::{TcpListener, TcpStream};
use std::{env, fs};

use serde_json::{Value, json};
use sinkwatch_tests::{Running, Scene, wait_until};

use self::wire::{Connection, Reply};
use crate::conversation::Author;
use crate::options::Options;
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{Sample, interleave, seconds};

const REQUEST_BYTES: usize = 200_000;
const PROMPT_BYTES: usize = 200;
const RESULT_BYTES: usize = 2000;
const STREAMS: usize = 200;

/// A way to the model's server.
struct Way {
    address: String,
    path: String,
    key: String,
}

/// It stays at its size, by dropping its oldest messages.
struct Conversation {
    messages: VecDeque<String>,
    author: Author,
}

impl Conversation {
    fn new(seed: usize) -> Self {
        let mut conversation = Self { messages: VecDeque::new(), author: Author::new(seed) };
        while conversation.bytes() < REQUEST_BYTES - RESULT_BYTES {
            let id = format!("call_{}", conversation.messages.len());
            let call = json!({"id": id, "type": "function", "function": {"name": "search_tickets", "arguments": "{}"}});
            conversation.answer(&json!({"role": "assistant", "content": "Here it is."}));
            conversation.answer(&json!({"role": "assistant", "tool_calls": [call]}));
        }
        conversation.messages.pop_front();
        conversation
    }

    fn bytes(&self) -> usize {
        self.messages.iter().map(String::len).sum()
    }

    /// Adds the model's message, and a result or a prompt.
    fn answer(&mut self, message: &Value) {
        let next = match message["tool_calls"][0].get("id") {
            Some(id) => json!({"role": "tool", "tool_call_id": id, "content": self.author.prose(RESULT_BYTES)}),
            None => json!({"role": "user", "content": self.author.prose(PROMPT_BYTES)}),
        };
        self.messages.extend([message.to_string(), next.to_string()]);
        while self.bytes() > REQUEST_BYTES {
            self.messages.drain(..2);
        }
    }

    fn request(&self, way: &Way, reply: Reply) -> Vec<u8> {
        let tools =
            json!([{"type": "function", "function": {"name": "search_tickets", "description": "Finds tickets."}}]);
        let messages = Vec::from_iter(self.messages.iter().map(String::as_str)).join(",");
        wire::request(
            &way.path,
            &way.key,
            reply,
            &format!(r#"{{"model":"m","tools":{tools},"messages":[{messages}]}}"#),
        )
    }

    /// The median time of some turns.
    fn talk(&mut self, way: &Way, reply: Reply, turns: usize) -> f64 {
        let mut connection = Connection::to(&way.address);
        let turn = |_| {
            let (request, mut response) = (self.request(way, reply), None);
            let taken = seconds(|| {
                connection.send(&request);
                response = connection.receive();
            });
            let body: Value = serde_json::from_slice(&response.expect("a response").1).unwrap();
            let message = &body["choices"][0]["message"];
            assert_eq!(message["tool_calls"].is_array(), matches!(reply, Reply::Call), "{body}");
            self.answer(message);
            taken
        };
        (0..turns).map(turn).collect::<Sample>().median()
    }
}

/// Returns it, and two ways through it: with only `proxy_pass`, and with its connections kept and no body put in a file.
fn start_nginx(scene: &Scene, server: &str) -> (Running, [Way; 2]) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let folders =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path {it};")).concat();
    let tuned = "proxy_http_version 1.1; proxy_set_header Connection ''; client_body_buffer_size 1m;";
    let settings = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} \
         upstream kept {{ server {server}; keepalive 4; }} server {{ listen {address}; \
         location /plain {{ proxy_pass http://{server}; }} location /tuned {{ proxy_pass http://kept; {tuned} }} }} }}"
    );
    let mut nginx = scene.program(&env::var("SINKWATCH_BENCH_NGINX").expect("the path of nginx"));
    let running =
        scene.spawn(nginx.args(["-e", "stderr", "-p", &scene.folder, "-c", &scene.file_with("nginx.conf", settings)]));
    wait_until("nginx listens", || TcpStream::connect(&address).is_ok());
    (running, ["/plain", "/tuned"].map(|path| Way { address: address.clone(), path: path.into(), key: String::new() }))
}

/// Returns its agent, the way through it, and its own process.
fn start_gateway(scene: &Scene, server: &str) -> (Running, Way, u32) {
    let mut run = scene.run("--gateway");
    run.env("OPENAI_BASE_URL", format!("http://{server}")).env("OPENAI_API_KEY", "made-up");
    let mut agent = scene.spawn(run.args(["sh", "-c", "echo $OPENAI_BASE_URL $OPENAI_API_KEY started; exec cat"]));
    agent.expect("started");
    let said = agent.transcript();
    let mut words = said.split_whitespace().skip_while(|word| !word.starts_with("http://"));
    let (url, key) = (&words.next().unwrap()["http://".len()..], words.next().unwrap());
    let (address, path) = url.split_at(url.find('/').unwrap());
    let cgroup = scene.status()["agents"][0]["cgroup"].as_str().unwrap().to_owned();
    let members = fs::read_to_string(format!("{cgroup}/cgroup.procs")).unwrap();
    let gateway = members.lines().map(|pid| pid.parse().unwrap()).find(|&pid| pid != agent.pid()).unwrap();
    (agent, Way { address: address.into(), path: path.into(), key: key.into() }, gateway)
}

fn peak_memory(pid: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    1024.0 * peak.unwrap()
}

pub fn run(options: &Options, report: &Report) {
    let (scene, server) = (Scene::private("", "include: coding-agent"), wire::start_server());
    let ((_nginx, [plain, tuned]), (_agent, gateway, pid)) =
        (start_nginx(&scene, &server), start_gateway(&scene, &server));
    let direct = Way { address: server, path: String::new(), key: String::new() };
    let (rounds, turns) = (options.rounds(15), options.amount(20));
    let kinds =
        [(Reply::Text, "a new prompt"), (Reply::Call, "a new result of 2 KB, and a call to judge in its reply")];
    for (seed, (reply, what)) in kinds.into_iter().enumerate() {
        let ways = [&direct, &plain, &tuned, &gateway].map(|way| (way, RefCell::new(Conversation::new(seed))));
        let times = interleave(rounds, &ways, |(way, conversation)| conversation.borrow_mut().talk(way, reply, turns));
        let [plain, tuned, gateway] = [1, 2, 3].map(|way| times[way].less(&times[0]));
        if seed == 0 {
            report.add(Row::new("A request of 200 KB, straight to its server", Unit::Seconds, &times[0]));
            report.add(Row::new("The delay by nginx as a plain proxy", Unit::Seconds, &plain));
            report.add(Row::new("The delay by nginx, tuned", Unit::Seconds, &tuned).against(&plain));
        }
        let row = Row::new(format!("The delay by the gateway, with {what}"), Unit::Seconds, &gateway);
        report.add(row.against(&plain).target(Target::RatioAtMost(4.0)));
    }
    let calls = scene.events().count(json!({"kind": "call", "verdict": "allow"}));
    assert_eq!(calls, ((rounds + 1) * turns) as u64, "calls in the log");

    let requests = Vec::from_iter(
        (0..options.amount(STREAMS)).map(|it| Conversation::new(2 + it).request(&gateway, Reply::Stream)),
    );
    let mut streams = Vec::from_iter(requests.iter().map(|_| Connection::to(&gateway.address)));
    streams.iter_mut().zip(&requests).for_each(|(stream, request)| stream.send(request));
    assert!(streams.iter_mut().all(|stream| stream.receive().is_some_and(|(head, _)| head.contains("event-stream"))));
    let measure =
        format!("The gateway's peak memory, with {} streams opened at once by new requests of 200 KB", streams.len());
    report.add(Row::new(measure, Unit::Bytes, &Sample::from_iter([peak_memory(pid)])).target(Target::Under(100e6)));
}
