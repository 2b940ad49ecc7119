//! One OTLP/HTTP request, made by `curl`, and what its answer means.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::fs::{MemfdFlags, memfd_create};

use super::OtlpConfig;
use super::protobuf::field;
use crate::curl::{curl, is_web_url, setting};
use crate::saved;

const MAX_ANSWER: u64 = 1 << 20;

pub enum Answer {
    /// All but so many spans.
    Taken {
        rejected: u64,
    },
    /// It will never take these.
    Invalid,
    TooLarge,
    /// Any other status. It may pass, as an outage does, or a wrong key once it is mended.
    Later {
        status: u16,
        after: Option<Duration>,
    },
}

pub struct Receiver {
    /// For `curl --config`, as the URL and the headers may hold keys.
    settings: String,
}

fn memory_file(bytes: &[u8]) -> Result<File> {
    let mut file = File::from(memfd_create("otlp", MemfdFlags::CLOEXEC)?);
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

impl Receiver {
    pub fn new(config: &OtlpConfig) -> Result<Self> {
        ensure!(is_web_url(&config.url), "`url` must be one URL, such as http://127.0.0.1:4318/v1/traces");
        let mut settings = setting("url", &config.url) + &setting("max-time", &config.timeout_seconds.to_string());
        if let Some(path) = &config.headers_file {
            let text = saved::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
                let is_name =
                    |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
                let is_header = line.split_once(':').is_some_and(|(name, _)| !name.is_empty() && is_name(name));
                ensure!(
                    is_header && !line.contains(char::is_control),
                    "{}:{number}: write `Name: value`",
                    path.display()
                );
                settings += &setting("header", line);
            }
        }
        curl().arg("--version").status().context("it needs `curl`, which cannot be run")?;
        Ok(Self { settings })
    }

    pub fn post(&self, body: &[u8]) -> Result<Answer> {
        // curl needs two inputs, and a further descriptor would also reach whatever the daemon's thread starts
        // meanwhile. So the settings stand in for standard error, and complaints go to standard output.
        let mut child = curl()
            .args(["--stderr", "-", "--silent", "--show-error", "--globoff", "--config", "/proc/self/fd/2"])
            .args(["--http1.1", "--include", "--suppress-connect-headers", "--data-binary", "@-"])
            .args(["--header", "Content-Type: application/x-protobuf", "--header", "Expect:"])
            .stdin(memory_file(body)?)
            .stderr(memory_file(self.settings.as_bytes())?)
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run `curl`")?;
        let mut output = Vec::new();
        // Closing the pipe ends a `curl` that has more.
        let read = child.stdout.take().context("curl has no output")?.take(MAX_ANSWER).read_to_end(&mut output);
        let ended = child.wait()?;
        read?;
        ensure!(
            ended.success(),
            "{:.200}",
            String::from_utf8_lossy(&output).trim().lines().last().unwrap_or("curl failed")
        );
        understand(&output).context("the answer is not HTTP")
    }
}

fn understand(output: &[u8]) -> Option<Answer> {
    let mut headers = [httparse::EMPTY_HEADER; 128];
    let mut response = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(head) = response.parse(output).ok()? else { return None };
    Some(match response.code? {
        200..300 => {
            // `partial_success`, and in that `rejected_spans`.
            let rejected = field(&output[head..], 1).and_then(|(_, partial)| field(partial, 1));
            Answer::Taken { rejected: rejected.map_or(0, |(count, _)| count) }
        }
        400 => Answer::Invalid,
        413 => Answer::TooLarge,
        status => {
            let header = response.headers.iter().find(|header| header.name.eq_ignore_ascii_case("retry-after"));
            let seconds = header.and_then(|header| str::from_utf8(header.value).ok()?.parse().ok());
            Answer::Later { status, after: seconds.map(Duration::from_secs) }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_receiver_may_ask_for_a_pause_in_seconds() {
        let pause = |value| match understand(format!("HTTP/1.1 429 Slow\r\nRetry-After: {value}\r\n\r\n").as_bytes()) {
            Some(Answer::Later { status: 429, after }) => after,
            _ => panic!("the batch would not be sent again"),
        };
        assert_eq!([pause("30"), pause("-1")], [Some(Duration::from_secs(30)), None]);
    }
}
