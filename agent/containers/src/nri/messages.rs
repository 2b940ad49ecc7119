//! The fields of NRI's messages (`nri.pkg.api.v1alpha1`) that the plugin uses.

use prost::Message;
use sinkwatch_api::protocol::containers::Labels;

/// The bit for the event `CREATE_CONTAINER`.
pub const ON_CREATE: i32 = 1 << 3;
/// A container's state.
pub const RUNNING: i32 = 3;

#[derive(Message)]
pub struct Register {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub index: String,
}

#[derive(Message)]
pub struct Configured {
    #[prost(int32, tag = "2")]
    pub events: i32,
}

/// All that is there when the plugin connects, in as many parts as it takes.
#[derive(Message)]
pub struct Synchronize {
    #[prost(message, repeated, tag = "1")]
    pub pods: Vec<Pod>,
    #[prost(message, repeated, tag = "2")]
    pub containers: Vec<Container>,
    #[prost(bool, tag = "3")]
    pub more: bool,
}

#[derive(Message)]
pub struct Synchronized {
    #[prost(bool, tag = "2")]
    pub more: bool,
}

#[derive(Message)]
pub struct Create {
    #[prost(message, optional, tag = "1")]
    pub pod: Option<Pod>,
    #[prost(message, optional, tag = "2")]
    pub container: Option<Container>,
}

#[derive(Message)]
pub struct Created {
    #[prost(message, optional, tag = "1")]
    pub adjust: Option<Adjustment>,
}

#[derive(Message)]
pub struct Pod {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub namespace: String,
    #[prost(btree_map = "string, string", tag = "5")]
    pub labels: Labels,
}

#[derive(Message)]
pub struct Container {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(string, tag = "2")]
    pub pod: String,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(int32, tag = "4")]
    pub state: i32,
    #[prost(btree_map = "string, string", tag = "5")]
    pub labels: Labels,
    #[prost(btree_map = "string, string", tag = "6")]
    pub annotations: Labels,
    #[prost(message, repeated, tag = "9")]
    pub mounts: Vec<Mount>,
    #[prost(message, optional, tag = "10")]
    pub hooks: Option<Hooks>,
    #[prost(uint32, tag = "12")]
    pub pid: u32,
}

#[derive(Message)]
pub struct Adjustment {
    #[prost(message, repeated, tag = "3")]
    pub mounts: Vec<Mount>,
    #[prost(message, repeated, tag = "4")]
    pub env: Vec<KeyValue>,
    #[prost(message, optional, tag = "5")]
    pub hooks: Option<Hooks>,
}

#[derive(Message)]
pub struct Mount {
    #[prost(string, tag = "1")]
    pub destination: String,
    #[prost(string, tag = "2")]
    pub kind: String,
    #[prost(string, tag = "3")]
    pub source: String,
    #[prost(string, repeated, tag = "4")]
    pub options: Vec<String>,
}

#[derive(Message)]
pub struct KeyValue {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

#[derive(Message)]
pub struct Hooks {
    #[prost(message, repeated, tag = "2")]
    pub create_runtime: Vec<Hook>,
}

#[derive(Message)]
pub struct Hook {
    #[prost(string, tag = "1")]
    pub path: String,
    #[prost(string, repeated, tag = "2")]
    pub args: Vec<String>,
    #[prost(string, repeated, tag = "3")]
    pub env: Vec<String>,
}
