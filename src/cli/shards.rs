//! `--shard`, and the command `merge`, which judges the receipts of all the shards.

use super::check::detail;
use super::delivery::Delivery;
use super::parse::Arguments;
use crate::evidence::merge;
use crate::failure::{Failure, Result};
use crate::plan::Shard;
use crate::report::check::{CheckResult, NextCall};
use std::collections::BTreeMap;
use std::rc::Rc;

pub fn parse(text: String) -> Result<Shard> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let shard = numbers.map(|(index, count)| Shard { index, count });
    shard.filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 4096).ok_or_else(|| {
        Failure::argument(format!("--shard: {text:?} is not I/N, with I from 1 to N, and N at most 4096"))
    })
}

pub fn merge(arguments: &Arguments) -> Result<u8> {
    let delivery = Delivery::of(arguments)?;
    if arguments.operands.is_empty() {
        return Err(Failure::argument("merge needs the receipt of each shard"));
    }
    let run = Rc::new(merge::merge(&arguments.operands)?);
    let next = NextCall::new("check", &BTreeMap::<&str, ()>::new(), "Follow the hints, then check again.");
    let result = CheckResult::of_run(&run, detail(arguments)?.unwrap_or_default(), next);
    delivery.deliver(result, Some(&run.receipt.environment.frama_c))
}
