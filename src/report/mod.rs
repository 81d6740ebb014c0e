//! Views of one typed result.

pub mod budget;
pub mod check;
pub mod goal;
pub mod text;
