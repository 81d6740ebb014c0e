//! The call that `check` recommends next.

use super::check::Args;
use crate::report::check::NextCall;
use crate::session::Session;
use crate::session::analysis::Run;
use crate::session::options::LoadOptions;
use crate::step::Lane;
use crate::verdict::Code;
use serde::Serialize;

/// Arguments of any tool; those that are absent are left out.
#[derive(Debug, Default, Serialize)]
pub struct CallArgs<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'a str>,
}

pub fn wait(job: &str) -> NextCall {
    NextCall::new("check", &CallArgs { job: Some(job), ..CallArgs::default() }, "Wait for the analyses to end.")
}

/// The same check, without repeating inline source: that is the loaded project now.
pub fn again(args: &Args, reason: &str) -> NextCall {
    let mut tree = serde_json::to_value(Args { source: None, ..args.clone() }).expect("payload types have string keys");
    tree.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    NextCall::new("check", &tree, reason)
}

pub fn after(_session: &Session, _lane: &Lane, run: &Run, args: &Args) -> NextCall {
    let Some(first) = run.judgement.incomplete.first() else {
        return NextCall::new(
            "list",
            &CallArgs { kind: Some("functions"), ..CallArgs::default() },
            "Proved; nothing more is needed.",
        );
    };
    match first.code {
        Code::EvaNotRequested | Code::WpNotRequested | Code::RteDisabled => again(
            &Args { want: None, load: LoadOptions { rte: None, ..args.load.clone() }, ..args.clone() },
            "A verdict needs both analyses, with guards.",
        ),
        _ => again(args, "Follow the hints, then check again."),
    }
}
