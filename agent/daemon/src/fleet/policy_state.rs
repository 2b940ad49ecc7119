//! How a host is getting on with the policy that its fleet has ordered.

use std::cell::RefCell;

use tokio::sync::Mutex;

const MAX_ERROR_BYTES: usize = 2048;

#[derive(Default)]
pub struct PolicyState {
    pub turn: Mutex<()>,
    pub failure: RefCell<Option<Failure>>,
}

pub struct Failure {
    /// The serial of the orders whose policy does not compile here. None if it is worth trying again.
    pub orders: Option<u32>,
    pub message: String,
}

impl PolicyState {
    pub fn error(&self) -> Option<String> {
        self.failure
            .borrow()
            .as_ref()
            .map(|it| it.message[..it.message.floor_char_boundary(MAX_ERROR_BYTES)].to_owned())
    }
}
