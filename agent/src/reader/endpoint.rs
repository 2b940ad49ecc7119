//! One request to an OpenAI-compatible server.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::process::Stdio;

use anyhow::{Context, Result, anyhow, ensure};
use rustix::fs::{MemfdFlags, memfd_create};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::wire::Endpoint;
use crate::curl::{curl, setting};

const MAX_ANSWER: u64 = 16 << 20;

impl Endpoint {
    pub(super) fn post<T: DeserializeOwned>(&self, path: &str, mut body: Value) -> Result<T> {
        body["model"] = self.model.as_str().into();
        // A setting has a limit on its length, so the body is a file, which `curl` inherits.
        let mut file = File::from(memfd_create("request", MemfdFlags::empty())?);
        file.write_all(body.to_string().as_bytes())?;
        let mut settings = setting("url", &format!("{}/{path}", self.url));
        settings += &setting("data-binary", &format!("@/proc/self/fd/{}", file.as_raw_fd()));
        settings.extend(self.key.iter().map(|key| setting("header", &format!("Authorization: Bearer {key}"))));

        let mut child = curl()
            .args(["--silent", "--show-error", "--fail", "--globoff", "--config", "-"])
            .args(["--header", "Content-Type: application/json", "--header", "Expect:"])
            .args(["--max-time", &self.timeout_seconds.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot run `curl`")?;
        let written = child.stdin.take().context("curl has no input")?.write_all(settings.as_bytes());
        let mut answer = Vec::new();
        // Closing the pipe ends a `curl` that has more.
        let read = child.stdout.take().context("curl has no output")?.take(MAX_ANSWER).read_to_end(&mut answer);
        let ended = child.wait_with_output()?;
        ensure!((read? as u64) < MAX_ANSWER, "the answer is longer than {MAX_ANSWER} bytes");
        ensure!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr).trim());
        written?;
        // serde's own message would quote the answer, which may quote the key.
        serde_json::from_slice(&answer).map_err(|_| anyhow!("the answer is not what /{path} gives in OpenAI's API"))
    }
}
