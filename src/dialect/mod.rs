//! One front end for each format: it checks that format's structure and gives the AST.

pub mod bakemon;
pub mod config;
pub mod plans;
mod reader;
mod scalar;
pub mod script;
mod suite;
