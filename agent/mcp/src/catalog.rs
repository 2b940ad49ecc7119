//! What has been learnt about one server. Over HTTP, all exchanges with it share this.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

/// The result of a task can be fetched long after its call has ended.
const MAX_TASKS: usize = 4096;

#[derive(Default)]
struct Known {
    /// The input schema of each tool that the server has listed.
    schemas: HashMap<String, Arc<Value>>,
    /// Each task's id and call.
    tasks: VecDeque<(String, String)>,
}

#[derive(Clone, Default)]
pub struct Catalog(Arc<Mutex<Known>>);

impl Catalog {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_tool(&self, name: &str, schema: &Value) {
        self.known().schemas.insert(name.to_owned(), schema.clone().into());
    }

    pub fn schema(&self, tool: &str) -> Option<Arc<Value>> {
        self.known().schemas.get(tool).cloned()
    }

    pub(crate) fn tools(&self) -> Vec<String> {
        self.known().schemas.keys().cloned().collect()
    }

    pub(crate) fn start_task(&self, task: &str, call: &str) {
        let tasks = &mut self.known().tasks;
        tasks.truncate(MAX_TASKS - 1);
        tasks.push_front((task.into(), call.into()));
    }

    /// The call behind the task that `value` names.
    pub(crate) fn call_of_task(&self, value: &Value) -> Option<String> {
        let named = value["taskId"].as_str()?;
        self.known().tasks.iter().find(|(task, _)| task == named).map(|(_, call)| call.clone())
    }
}
