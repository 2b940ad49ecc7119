//! Writes the configuration and the certificate of servers that are the fleet's own.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair};

use super::address::Address;
use super::folder::ACCOUNTS;

/// Returns the authority's certificate, and the files by name. Its key is thrown away, so nobody can make another.
pub fn render(servers: &[Address]) -> Result<(String, Vec<(String, String)>), rcgen::Error> {
    let mut authority = CertificateParams::default();
    authority.distinguished_name.push(DnType::CommonName, "sinkwatch fleet");
    authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;

    let mut server = CertificateParams::new(Vec::from_iter(servers.iter().map(|it| it.host.clone())))?;
    server.distinguished_name.push(DnType::CommonName, "sinkwatch fleet server");
    // Servers are each other's clients.
    server.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth, ExtendedKeyUsagePurpose::ClientAuth];
    let key = KeyPair::generate()?;
    let mut files = vec![
        ("ca.pem".into(), authority.pem()),
        ("server.pem".into(), server.signed_by(&key, &authority)?.pem()),
        ("server.key".into(), key.serialize_pem()),
    ];
    for (server, number) in servers.iter().zip(1..) {
        let name = if number == 1 { "nats".into() } else { format!("nats-{number}") };
        files.push((format!("{name}.conf"), config(&name, server, servers)));
    }
    Ok((authority.pem(), files))
}

fn config(name: &str, server: &Address, all: &[Address]) -> String {
    let listen = server.listen();
    let mut text = format!(
        r#"# The server at {server}. Start it in this folder: nats-server -c {name}.conf
server_name: "sinkwatch-{name}"
listen: "{listen}"
tls {{ cert_file: "server.pem", key_file: "server.key", timeout: 5 }}
jetstream {{ store_dir: "{name}-data" }}
accounts {{
  include "{ACCOUNTS}"
}}
"#
    );
    if all.len() > 1 {
        let routes = all.iter().filter(|it| *it != server).map(|it| format!("\"nats://{}\"", it.route()));
        text += &format!(
            r#"cluster {{
  name: "sinkwatch"
  listen: "{}"
  routes: [{}]
  # Only a holder of server.key can join.
  tls {{ cert_file: "server.pem", key_file: "server.key", ca_file: "ca.pem", timeout: 5 }}
}}
"#,
            listen.route(),
            routes.collect::<Vec<_>>().join(", ")
        );
    }
    text
}
