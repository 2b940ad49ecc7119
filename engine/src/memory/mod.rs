//! Decides how far a stored memory can be trusted, and how it is shown to a model.

pub mod scan;
mod shapes;
