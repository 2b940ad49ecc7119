//! Speaks the protocols of what the daemon exports to. When and what to send is the daemon's affair.

mod otlp;
mod spans;
mod webhook;

use sinkwatch_api::export::Exports;

pub const EXPORTS: Exports =
    Exports { otlp: |config| Ok(otlp::sender(config)?), webhook: |target| Ok(webhook::notifier(target)?) };
