//! Views of one typed result.

pub mod budget;
pub(crate) mod check;
mod functions;
pub(crate) mod goal;
pub(crate) mod html;
mod load_failure;
mod remarks;
pub(crate) mod sarif;
mod standing;
pub(crate) mod text;
