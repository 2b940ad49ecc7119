//! Packs the static binary as a container image, in the OCI layout. It takes no engine and no registry.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Staged;
use super::tree::Tree;
use crate::folders;
use crate::process::Run;

/// As the Helm chart has it.
const REPOSITORY: &str = "localhost/sinkwatch";
/// So that the same files give the same digests.
const TAR: [&str; 5] = ["--owner=0", "--group=0", "--numeric-owner", "--sort=name", "--mtime=@0"];

/// Returns its descriptor.
fn add_blob(layout: &Tree, kind: &str, bytes: &[u8]) -> Result<Value> {
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    layout.write(&format!("blobs/sha256/{digest}"), bytes)?;
    Ok(
        json!({"mediaType": format!("application/vnd.oci.image.{kind}"), "digest": format!("sha256:{digest}"), "size": bytes.len()}),
    )
}

pub fn pack(Staged { prefix, static_binary, version, arch, .. }: &Staged, to: &Path) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let [root, layout] = ["root", "layout"].map(|name| Tree(scratch.path().join(name)));
    root.copy(static_binary, "usr/bin/sinkwatch")?;
    for name in ["copyright", "LICENSE-MIT", "LICENSE-APACHE", "LICENSE-GPL-2.0", "LICENSE-THIRD-PARTY"] {
        let path = format!("share/doc/sinkwatch/{name}");
        root.copy(&prefix.0.join(&path), &format!("usr/{path}"))?;
    }
    root.copy("/usr/share/common-licenses/LGPL-2.1".as_ref(), "usr/share/doc/sinkwatch/LICENSE-LGPL-2.1")?;
    root.publish()?;
    root.command("tar").args(TAR).args(["-cf", "../layer.tar", "usr"]).run()?;

    let layer = add_blob(&layout, "layer.v1.tar", &folders::read(&scratch.path().join("layer.tar"))?)?;
    let platform = json!({"architecture": arch.to_string(), "os": "linux"});
    let mut config = platform.clone();
    config["config"] = json!({"Entrypoint": ["/usr/bin/sinkwatch"], "Env": ["PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"]});
    config["rootfs"] = json!({"type": "layers", "diff_ids": [layer["digest"]]});
    let config = add_blob(&layout, "config.v1+json", config.to_string().as_bytes())?;
    let manifest = json!({"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json", "config": config, "layers": [layer]});
    let mut manifest = add_blob(&layout, "manifest.v1+json", manifest.to_string().as_bytes())?;
    let name = format!("{REPOSITORY}:{version}");
    manifest["annotations"] = json!({"io.containerd.image.name": name, "org.opencontainers.image.ref.name": name});
    manifest["platform"] = platform;
    layout.write("index.json", json!({"schemaVersion": 2, "manifests": [manifest]}).to_string())?;
    layout.write("oci-layout", json!({"imageLayoutVersion": "1.0.0"}).to_string())?;
    layout.command("tar").args(TAR).arg("-cf").arg(to).args(["oci-layout", "index.json", "blobs"]).run()
}
