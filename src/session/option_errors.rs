//! Names the argument that a mistake lies in, before anything is loaded. It can only refuse: `LoadSpec::units` checks
//! each flag again as the compiler will get it, and a project with no function does not pass.

use super::options::LoadOptions;
use super::{arguments, valid_range};
use crate::failure::{Failure, Kind, Result};

fn check_value(argument: &str, value: &str) -> Result<()> {
    // A path is made absolute, so it may start with `@`. `units` checks each flag as the compiler will get it.
    let fault = arguments::fault_of_value(&value.replace('@', "_"));
    fault.map_or(Ok(()), |fault| Err(Failure::argument(format!("`{argument}`: {value:?} {fault}"))))
}

fn check_define(define: &str) -> Result<()> {
    let name = define.split(['=', '(']).next().unwrap_or_default();
    let is_name = !name.is_empty() && !name.starts_with(|c: char| c.is_ascii_digit());
    match is_name && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        true => Ok(()),
        false => Err(Failure::argument(format!("`defines`: {define:?} is not NAME or NAME=VALUE"))),
    }
}

pub fn check(files: Option<&[String]>, options: &LoadOptions) -> Result<()> {
    let lists = [
        ("include_paths", &options.include_paths),
        ("defines", &options.defines),
        ("force_includes", &options.force_includes),
        ("exclude", &options.exclude),
    ];
    for (argument, values) in lists {
        values.iter().flatten().try_for_each(|value| check_value(argument, value))?;
    }
    valid_range::parse(options.valid_ranges())?;
    options.machdep.iter().try_for_each(|value| check_value("machdep", value))?;
    options.compilation_database.iter().try_for_each(|value| check_value("compilation_database", value))?;
    options.defines.iter().flatten().try_for_each(|define| check_define(define))?;
    match files {
        Some([]) | None if options.compilation_database.is_some() => Ok(()),
        Some([]) => Err(Failure::argument("`files` is empty")),
        Some(files) => files.iter().try_for_each(|file| check_value("files", file)),
        None => Err(Failure::new(Kind::NoProject, "no project is loaded, and no file is named")
            .hint("Give `files` or a `compilation_database`, or write frama-c-mcp.json.")),
    }
}
