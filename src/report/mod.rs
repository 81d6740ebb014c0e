//! Views of one typed result.

pub mod budget;
pub mod check;
pub mod goal;
pub mod html;
pub mod sarif;
mod standing;
pub mod text;
