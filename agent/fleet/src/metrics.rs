//! Metrics of a whole fleet, for Prometheus. A host that is gone cannot say so itself.

use std::convert::Infallible;
use std::fmt::Write;
use std::net::TcpListener;
use std::time::Duration;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::sync::watch;

use crate::console::{Console, HostView, Overview, PersonCredentials};
use crate::error::Result;

const REFRESH: Duration = Duration::from_secs(5);
const SERVE_WITHIN: Duration = Duration::from_secs(10);

type HostGauge = (&'static str, &'static str, fn(&HostView) -> Option<i64>);

const OF_EACH_HOST: [HostGauge; 6] = [
    ("host_silent", "Whether the host has missed three heartbeats, or never sent one.", |it| Some(it.silent.into())),
    ("host_behind", "Whether the host lacks the latest latches and orders.", |it| Some(it.behind.into())),
    ("host_other_policy", "Whether the host lacks the policy that is meant for it.", |it| Some(it.other_policy.into())),
    ("host_has_twin", "Whether two machines have run with the host's file.", |it| Some(it.has_twin.into())),
    ("host_backlog_events", "Events that the host has yet to send.", |it| Some(it.health.as_ref()?.backlog)),
    ("host_last_seen_timestamp_seconds", "When the host last sent a heartbeat.", |it| Some(it.last_seen?.as_second())),
];

/// A host's name needs no escaping.
fn gauge(text: &mut String, (name, help): (&str, &str), values: impl IntoIterator<Item = (String, i64)>) {
    let _ = writeln!(text, "# HELP sinkwatch_fleet_{name} {help}\n# TYPE sinkwatch_fleet_{name} gauge");
    values.into_iter().for_each(|(labels, value)| _ = writeln!(text, "sinkwatch_fleet_{name}{labels} {value}"));
}

/// `overview` is None if the fleet cannot be read.
pub fn render(overview: Option<&Overview>) -> String {
    let mut text = String::new();
    gauge(&mut text, ("up", "Whether the fleet's servers answer."), [(String::new(), overview.is_some().into())]);
    let Some(Overview { orders, hosts }) = overview else { return text };
    let latches = i64::try_from(orders.latches.len()).unwrap_or(i64::MAX);
    gauge(&mut text, ("latches", "The latches that hold on every host."), [(String::new(), latches)]);
    for (name, help, value) in OF_EACH_HOST {
        gauge(
            &mut text,
            (name, help),
            hosts.iter().filter_map(|it| Some((format!("{{host=\"{}\"}}", it.name), value(it)?))),
        );
    }
    text
}

/// For ever. A scrape gets what was read last, so scrapes put no load on the fleet.
pub fn serve(credentials: PersonCredentials, listener: TcpListener) -> Result<()> {
    let (publish, latest) = watch::channel(Bytes::from(render(None)));
    std::thread::spawn(move || {
        let (mut console, mut was_failing) = (None, false);
        loop {
            let connected = console.take().map_or_else(|| Console::connect(credentials.clone()), Ok);
            let overview = connected.and_then(|it| console.insert(it).overview());
            if let Some(error) = overview.as_ref().err().filter(|_| !was_failing) {
                sinkwatch_api::terminal::complain(&error.to_string());
            }
            was_failing = overview.is_err();
            publish.send_replace(render(overview.ok().as_ref()).into());
            std::thread::sleep(REFRESH);
        }
    });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let text = latest.borrow().clone();
            let respond = service_fn(move |_| {
                let mut response = hyper::Response::new(Full::new(text.clone()));
                response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; version=0.0.4"));
                std::future::ready(Ok::<_, Infallible>(response))
            });
            let connection = http1::Builder::new()
                .keep_alive(false)
                .max_buf_size(8192)
                .serve_connection(TokioIo::new(stream), respond);
            tokio::spawn(tokio::time::timeout(SERVE_WITHIN, connection));
        }
    })
}
