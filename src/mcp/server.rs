//! The server's loop: lines in, calls started, and each request answered at most once.

use super::arguments::Validator;
use super::invocation::{self, Caller, Invocation, Work};
use super::lines::{Line, LineReader, MAX_LINE};
use super::methods;
use super::rpc::{self, Error, INVALID_PARAMS, INVALID_REQUEST, Message, Revision};
use crate::failure::{Failure, Kind, Result};
use crate::runtime::stdio::Stdio;
use crate::runtime::{CallId, Notice};
use crate::session::Runtime;
use crate::step::{Json, Progress, to_json};
use crate::tools::{self, Tool};
use crate::words;
use serde::Serialize;
use serde_json::{Map, Value};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::io::IsTerminal;
use std::time::Duration;

const PROGRESS_GAP: Duration = Duration::from_millis(250);
const PROGRESS_HEARTBEAT: Duration = Duration::from_secs(5);
const ENDED_JOBS_KEPT: usize = 16;
/// With this many requests unanswered, no further one is read.
const MAX_WAITING: usize = 4096;
/// A batch's responses are all held until the last.
const MAX_BATCH: usize = 256;
/// How long a client that has closed its end is given to take the replies that are ready.
const FAREWELL: Duration = Duration::from_millis(500);

/// Where a response goes.
#[derive(Clone)]
struct ReplyTo {
    id: Value,
    batch: Option<u64>,
}

/// A request that waits for a call.
struct Waiter {
    to: ReplyTo,
    revision: Revision,
    call: CallId,
    /// Of the call's first request.
    caller: Caller,
    deadline: Option<Duration>,
    progress_token: Option<Value>,
    progress_sent: u64,
    last_progress: Option<Duration>,
}

#[derive(Default)]
struct Batch {
    outstanding: usize,
    responses: Vec<String>,
}

#[derive(Serialize)]
struct Running<'a> {
    status: &'static str,
    job: &'a str,
    progress: Option<&'a Progress>,
    hint: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ProgressParams<'a> {
    progress_token: &'a Value,
    progress: u64,
    message: &'a str,
}

struct Server {
    runtime: Runtime,
    stdio: Stdio,
    pages: invocation::SharedPages,
    tools: Vec<Tool>,
    validators: BTreeMap<&'static str, Validator>,
    negotiated: Option<Revision>,
    /// That of the latest request.
    spoken: Revision,
    waiters: Vec<Waiter>,
    /// Calls that outlasted a request, and the results of those that ended.
    jobs: BTreeMap<CallId, Caller>,
    ended: VecDeque<(CallId, Caller, Result<Json>)>,
    progress: BTreeMap<CallId, Progress>,
    batches: BTreeMap<u64, Batch>,
    batches_opened: u64,
}

fn job_name(call: CallId) -> String {
    format!("job-{call}")
}

impl Server {
    fn respond(&mut self, to: &ReplyTo, outcome: Option<std::result::Result<Json, Error>>) {
        let line = outcome.map(|outcome| match outcome {
            Err(error) if to.id.is_null() => rpc::anonymous_error(&error, self.spoken),
            outcome => rpc::response(&to.id, &outcome),
        });
        match to.batch.map(|batch| self.batches.entry(batch)) {
            Some(Entry::Occupied(mut batch)) => {
                batch.get_mut().responses.extend(line);
                batch.get_mut().outstanding -= 1;
                if batch.get().outstanding == 0
                    && let responses @ [_, ..] = batch.remove().responses.as_slice()
                {
                    self.stdio.send_line(&format!("[{}]", responses.join(",")));
                }
            }
            _ => line.iter().for_each(|line| self.stdio.send_line(line)),
        }
    }

    fn reject(&mut self, error: Error) {
        self.respond(&ReplyTo { id: Value::Null, batch: None }, Some(Err(error)));
    }

    fn answer(&mut self, waiter: &Waiter, outcome: &Result<Json>) {
        self.respond(&waiter.to, Some(Ok(methods::tool_result(waiter.revision, outcome))));
    }

    fn on_line(&mut self, line: Line) {
        let Line::Whole(bytes) = line else {
            return self.reject(Error::new(INVALID_REQUEST, format!("the line is longer than {} MiB", MAX_LINE >> 20)));
        };
        let parsed = rpc::parse(&bytes);
        if let Some((value, error)) = parsed.as_ref().ok().and_then(|value| Some((value, rpc::repeated_key(&bytes)?))) {
            return self.on_message(Message::Invalid { id: value["id"].clone(), error }, None);
        }
        match parsed {
            Err(error) => self.reject(error),
            Ok(Value::Array(items)) if items.len() > MAX_BATCH => {
                self.reject(Error::new(INVALID_REQUEST, format!("a batch holds at most {MAX_BATCH} messages")))
            }
            Ok(Value::Array(items)) if !items.is_empty() && self.negotiated.is_some_and(Revision::has_batches) => {
                self.batches_opened += 1;
                self.batches.insert(self.batches_opened, Batch { outstanding: items.len(), responses: Vec::new() });
                items.into_iter().for_each(|item| self.on_message(rpc::classify(item), Some(self.batches_opened)));
            }
            Ok(Value::Array(_)) => {
                self.reject(Error::new(INVALID_REQUEST, "a batch must not be empty, and needs revision 2025-03-26"))
            }
            Ok(value) => self.on_message(rpc::classify(value), None),
        }
    }

    fn on_message(&mut self, message: Message, batch: Option<u64>) {
        let (id, outcome) = match message {
            Message::Request { id, method, params } => {
                (id.clone(), self.on_request(ReplyTo { id, batch }, &method, params).transpose())
            }
            Message::Invalid { id, error } => (id, Some(Err(error))),
            Message::Notification { method, params } => {
                if let Some(id) = params.get("requestId").filter(|_| method == "notifications/cancelled") {
                    self.cancel(id);
                }
                return self.respond(&ReplyTo { id: Value::Null, batch }, None);
            }
            Message::Response => return self.respond(&ReplyTo { id: Value::Null, batch }, None),
        };
        if outcome.is_some() {
            self.respond(&ReplyTo { id, batch }, outcome);
        }
    }

    /// `None` when the answer comes later.
    fn on_request(
        &mut self,
        to: ReplyTo,
        method: &str,
        mut params: Map<String, Value>,
    ) -> std::result::Result<Option<Json>, Error> {
        if method == "initialize" {
            let (revision, result) = methods::initialize(&params, &self.runtime.state.settings);
            (self.negotiated, self.spoken) = (Some(revision), revision);
            return Ok(Some(result));
        }
        let revision = methods::revision_of(method, &params, self.negotiated)?;
        self.spoken = revision;
        if method != "tools/call" {
            return methods::immediate(method, &params, revision, &self.tools, &self.runtime.state.settings).map(Some);
        }
        let name = params.get("name").and_then(Value::as_str).unwrap_or_default();
        let tool = *self.tools.iter().find(|tool| tool.name == name).ok_or_else(|| {
            if let Some(why) = tools::why_withheld(name, &self.runtime.state.settings) {
                return Error::new(INVALID_PARAMS, why);
            }
            let nearest = words::nearest(name, self.tools.iter().map(|tool| tool.name)).unwrap_or_default();
            Error::new(INVALID_PARAMS, format!("unknown tool {:?}; the nearest is {nearest:?}", words::clip(name, 80)))
        })?;
        let progress_token = params
            .get("_meta")
            .and_then(|meta| meta.get("progressToken"))
            .filter(|token| token.is_string() || token.is_number())
            .cloned();
        let started = self.invoke(&tool, params.remove("arguments").unwrap_or_default());
        Ok(match started {
            Ok((call, wait, caller)) => {
                let deadline = wait.map(|wait| self.runtime.now() + wait);
                self.waiters.push(Waiter {
                    to,
                    revision,
                    call,
                    caller,
                    deadline,
                    progress_token,
                    progress_sent: 0,
                    last_progress: None,
                });
                None
            }
            Err(outcome) => Some(methods::tool_result(revision, &outcome)),
        })
    }

    /// The call to wait for and for how long; or else the result that is known already.
    fn invoke(
        &mut self,
        tool: &Tool,
        arguments: Value,
    ) -> std::result::Result<(CallId, Option<Duration>, Caller), Result<Json>> {
        let validator = match self.validators.entry(tool.name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(Validator::new(tool.input_schema()).map_err(Err)?),
        };
        let arguments = validator.accept(arguments).map_err(Err)?;
        let Invocation { work, wait, caller } = invocation::prepare(tool, arguments, &self.pages).map_err(Err)?;
        let job = match work {
            Work::Start(step) => return Ok((self.runtime.start(step), wait, caller)),
            Work::Resume(job) => job,
        };
        let running = self.jobs.iter().map(|(&call, first)| (call, first, None));
        let mut all = running.chain(self.ended.iter().map(|(call, first, outcome)| (*call, first, Some(outcome))));
        let Some((call, first, outcome)) = all.find(|(call, _, _)| job_name(*call) == job) else {
            let message = format!("the job {:?} is unknown or has expired", words::clip(&job, 80));
            return Err(Err(Failure::new(Kind::NotFound, message).hint("Repeat the first call.")));
        };
        caller.require_continues_job(first, &self.runtime.state).map_err(Err)?;
        if let Some(outcome) = outcome {
            return Err(outcome.clone());
        }
        self.runtime.set_detached(call, false);
        Ok((call, wait, first.clone()))
    }

    fn is_awaited(&self, call: CallId) -> bool {
        self.waiters.iter().any(|waiter| waiter.call == call)
    }

    fn cancel(&mut self, id: &Value) {
        let Some(position) = self.waiters.iter().position(|waiter| waiter.to.id == *id) else { return };
        let waiter = self.waiters.remove(position);
        self.respond(&waiter.to, None);
        if !self.is_awaited(waiter.call) {
            self.runtime.cancel(waiter.call);
            self.on_finished(waiter.call, Err(Failure::new(Kind::Cancelled, "the job was cancelled")));
        }
    }

    fn on_finished(&mut self, call: CallId, outcome: Result<Json>) {
        for waiter in self.waiters.extract_if(.., |waiter| waiter.call == call).collect::<Vec<_>>() {
            self.answer(&waiter, &outcome);
        }
        self.progress.remove(&call);
        if let Some(first) = self.jobs.remove(&call) {
            self.ended.push_front((call, first, outcome));
            self.ended.truncate(ENDED_JOBS_KEPT);
        }
    }

    /// To the waiters that `wants` it and have had none within `gap`. The count rises with each.
    fn send_progress(&mut self, gap: Duration, wants: impl Fn(&Waiter) -> bool) {
        let now = self.runtime.now();
        for waiter in self
            .waiters
            .iter_mut()
            .filter(|waiter| wants(waiter) && waiter.last_progress.is_none_or(|last| now >= last + gap))
        {
            let Some(progress_token) = &waiter.progress_token else { continue };
            (waiter.progress_sent, waiter.last_progress) = (waiter.progress_sent + 1, Some(now));
            let message = self.progress.get(&waiter.call).map_or("started", |progress| &progress.message);
            if !self.stdio.is_congested() {
                let params = ProgressParams { progress_token, progress: waiter.progress_sent, message };
                self.stdio.send_line(&rpc::notification("notifications/progress", &params));
            }
        }
    }

    /// Gives a job to each caller whose time is up.
    fn release_overdue(&mut self) {
        let now = self.runtime.now();
        for waiter in self
            .waiters
            .extract_if(.., |waiter| waiter.deadline.is_some_and(|deadline| now >= deadline))
            .collect::<Vec<_>>()
        {
            let job = job_name(waiter.call);
            let hint = format!("Call {} with this `job` to wait on.", waiter.caller.tool());
            let running = Running { status: "running", job: &job, progress: self.progress.get(&waiter.call), hint };
            let so_far = self.runtime.interim(waiter.call, &job).unwrap_or_else(|| to_json(&running));
            let so_far = waiter.caller.finish(&self.runtime.state, so_far);
            self.answer(&waiter, &Ok(so_far));
            self.jobs.insert(waiter.call, waiter.caller);
            self.runtime.set_detached(waiter.call, !self.is_awaited(waiter.call));
        }
    }

    fn next_deadline(&self) -> Option<Duration> {
        let heartbeat = |waiter: &Waiter| {
            waiter
                .progress_token
                .as_ref()
                .map(|_| waiter.last_progress.map_or(Duration::ZERO, |last| last + PROGRESS_HEARTBEAT))
        };
        self.waiters.iter().flat_map(|waiter| [waiter.deadline, heartbeat(waiter)]).flatten().min()
    }

    /// A file's requests were written without seeing any reply, so each waits for the one before.
    fn takes_requests(&self) -> bool {
        !self.stdio.is_congested() && self.waiters.len() < if self.stdio.input_is_file() { 1 } else { MAX_WAITING }
    }

    /// One turn of the loop; gives the signal that ends the server, if one came.
    fn turn(&mut self, deadline: Option<Duration>) -> Option<i32> {
        for notice in self.runtime.turn(deadline) {
            match notice {
                Notice::Terminated(signal) => return Some(signal),
                Notice::Finished(call, outcome) => self.on_finished(call, outcome),
                Notice::Progress(call, progress) => {
                    self.progress.insert(call, progress);
                    self.send_progress(PROGRESS_GAP, |waiter| waiter.call == call);
                }
            }
        }
        self.release_overdue();
        self.send_progress(PROGRESS_HEARTBEAT, |_| true);
        self.stdio.flush();
        None
    }

    fn run(&mut self) -> Option<i32> {
        let (mut reader, mut lines) = (LineReader::new(MAX_LINE), VecDeque::new());
        loop {
            if lines.is_empty() && self.stdio.can_read() {
                lines.extend(reader.feed(&self.stdio.read()));
                lines.extend(self.stdio.input_ended().then(|| reader.finish()).flatten());
            }
            while self.takes_requests()
                && let Some(line) = lines.pop_front()
            {
                self.on_line(line);
            }
            self.stdio.flush();
            let is_finished = self.stdio.input_ended() && lines.is_empty();
            if self.stdio.client_left(self.takes_requests()) || (is_finished && !self.stdio.input_is_file()) {
                return self.say_farewell();
            }
            if is_finished && self.waiters.is_empty() && self.stdio.is_flushed() {
                return None;
            }
            let has_input = if lines.is_empty() { self.stdio.can_read() } else { self.takes_requests() };
            if let Some(signal) = self.turn(if has_input { Some(Duration::ZERO) } else { self.next_deadline() }) {
                return Some(signal);
            }
        }
    }

    /// Sends the replies that are ready. Work in flight ends with the runtime.
    fn say_farewell(&mut self) -> Option<i32> {
        let end = self.runtime.now() + FAREWELL;
        let mut signal = self.turn(Some(Duration::ZERO));
        while signal.is_none() && !self.stdio.is_flushed() && self.runtime.now() < end {
            signal = self.turn(Some(end));
        }
        signal
    }
}

/// Serves until the client leaves. Gives the signal that ended it, if one did.
pub fn serve(runtime: Runtime) -> Option<i32> {
    if std::io::stdin().is_terminal() {
        eprintln!("frama-c-mcp: serving MCP on standard input. To check a file: frama-c-mcp check FILE --format text");
    }
    let mut server = Server {
        stdio: Stdio::new(&runtime),
        tools: tools::all(&runtime.state.settings),
        runtime,
        pages: Default::default(),
        validators: BTreeMap::new(),
        negotiated: None,
        spoken: Revision::LATEST_WITH_HANDSHAKE,
        waiters: Vec::new(),
        jobs: BTreeMap::new(),
        ended: VecDeque::new(),
        progress: BTreeMap::new(),
        batches: BTreeMap::new(),
        batches_opened: 0,
    };
    server.run()
}
