//! Reads the command line by the flag table.

use super::flags::{COMMANDS, Command, FLAGS, Flag};
use crate::failure::{Failure, Result};
use crate::words;
use lexopt::Arg;
use std::ffi::OsString;
use std::str::FromStr;

#[derive(Debug)]
pub struct Arguments {
    pub command: Command,
    pub operands: Vec<String>,
    given: Vec<(&'static str, String)>,
}

fn usage(error: impl ToString) -> Failure {
    Failure::argument(error.to_string()).hint("See frama-c-mcp --help.")
}

fn text(value: OsString) -> Result<String> {
    value.into_string().map_err(|value| usage(format!("{value:?} is not UTF-8")))
}

fn find(argument: &Arg) -> Result<&'static Flag> {
    let matches = |flag: &&Flag| match *argument {
        Arg::Short(letter) => flag.short == Some(letter),
        Arg::Long(name) => flag.long == name || flag.alias == Some(name),
        Arg::Value(_) => false,
    };
    FLAGS.iter().find(matches).ok_or_else(|| match *argument {
        Arg::Long(name) => usage(format!(
            "unknown flag --{name}; the nearest is --{}",
            words::nearest(name, FLAGS.iter().map(|flag| flag.long)).unwrap_or_default()
        )),
        _ => usage(argument.clone().unexpected()),
    })
}

impl Arguments {
    pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Self> {
        let (mut parser, mut operands, mut flags) = (lexopt::Parser::from_args(words), Vec::new(), Vec::new());
        while let Some(argument) = parser.next().map_err(usage)? {
            match argument {
                Arg::Value(value) => operands.push(text(value)?),
                named => {
                    let flag = find(&named)?;
                    flags.push((
                        flag,
                        if flag.value.is_empty() { String::new() } else { text(parser.value().map_err(usage)?)? },
                    ));
                }
            }
        }
        let name = if operands.is_empty() { String::new() } else { operands.remove(0) };
        let spec = COMMANDS.iter().find(|spec| spec.name == name).ok_or_else(|| {
            let names: Vec<_> = COMMANDS[1..].iter().map(|spec| spec.name).collect();
            let failure = usage(format!("unknown command {name:?}; the commands are {}", names.join(", ")));
            if name.ends_with(".c") { failure.hint(format!("Try: frama-c-mcp check {name}")) } else { failure }
        })?;
        if let Some((flag, _)) = flags.iter().find(|(flag, _)| !flag.commands.contains(&spec.command)) {
            return Err(usage(format!("--{} does not apply to {}", flag.long, spec.title())));
        }
        let arguments = Self {
            command: spec.command,
            operands,
            given: flags.into_iter().map(|(flag, value)| (flag.long, value)).collect(),
        };
        let fits = spec.operands.ends_with("...") || arguments.operands.len() == usize::from(!spec.operands.is_empty());
        if fits || arguments.has("help") || arguments.has("version") {
            Ok(arguments)
        } else {
            Err(usage(format!("usage: {}", spec.synopsis())))
        }
    }

    /// Each value of a flag that may be repeated; `None` when it is absent.
    pub fn all(&self, long: &str) -> Option<Vec<String>> {
        debug_assert!(FLAGS.iter().any(|flag| flag.long == long), "--{long} is not in the table");
        let values: Vec<String> =
            self.given.iter().filter(|(name, _)| *name == long).map(|(_, value)| value.clone()).collect();
        (!values.is_empty()).then_some(values)
    }

    pub fn has(&self, long: &str) -> bool {
        self.all(long).is_some()
    }

    /// A flag given twice with different values is refused, as one of them would be ignored.
    pub fn one(&self, long: &str) -> Result<Option<String>> {
        let mut values = self.all(long).unwrap_or_default();
        values.dedup();
        if values.len() > 1 { Err(usage(format!("--{long} is given more than once"))) } else { Ok(values.pop()) }
    }

    pub fn number<T: FromStr + PartialOrd + std::fmt::Debug>(
        &self,
        long: &str,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<Option<T>> {
        let parse = |value: String| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                usage(format!("--{long}: {value:?} is not a number from {:?} to {:?}", range.start(), range.end()))
            })
        };
        self.one(long)?.map(parse).transpose()
    }

    pub fn choice<T: Copy>(&self, long: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.one(long)?.map(|word| choose(long, &word, choices)).transpose()
    }
}

pub fn choose<T: Copy>(long: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        usage(format!("--{long}: {word:?} is not one of {}", names.join(", ")))
    })
}
