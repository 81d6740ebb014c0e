//! Runs the real binary on projects in temporary directories. Nothing here skips: without Frama-C, tests fail.
#![allow(dead_code)]

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_frama-c-mcp");

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// `ci/test long` gives the samples and timeouts that would take the usual run past half an hour.
pub fn is_long_run() -> bool {
    std::env::var_os("LONG_TESTS").is_some()
}

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

/// The model-labelled result of each program in `tests/corpus`.
pub fn corpus_manifest() -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(fixture("corpus/manifest.json")).unwrap()).unwrap()
}

/// One cache for all tests, so that the plug-in is compiled once.
pub fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

/// `self-check`'s report on the toolchain under test.
pub fn toolchain() -> &'static Value {
    static REPORT: OnceLock<Value> = OnceLock::new();
    REPORT.get_or_init(|| {
        let output =
            Command::new(BINARY).arg("self-check").env("FRAMA_C_MCP_CACHE_DIR", shared_cache()).output().unwrap();
        assert!(output.status.success(), "the live tests need Frama-C: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    })
}

/// 25 or 33.
pub fn generation() -> u64 {
    toolchain()["plugin"]["generation"].as_u64().unwrap()
}

/// The codes of a result's `incomplete`.
pub fn codes(result: &Value) -> Vec<&str> {
    result["incomplete"]
        .as_array()
        .unwrap_or_else(|| panic!("no verdict: {result}"))
        .iter()
        .map(|e| e["code"].as_str().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_proved(result: &Value) {
    assert_eq!(result["verdict"], "proved", "{:#}", result["incomplete"]);
}

/// The first entry with this code.
#[track_caller]
pub fn entry<'a>(result: &'a Value, code: &str) -> &'a Value {
    assert_eq!(result["verdict"], "incomplete", "expected {code}: {result}");
    let found = result["incomplete"].as_array().unwrap().iter().find(|entry| entry["code"] == code);
    found.unwrap_or_else(|| panic!("no {code} in {:#}", result["incomplete"]))
}

/// Waits for a condition that must come about.
#[track_caller]
pub fn eventually(what: &str, limit: Duration, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + limit;
    while !holds() {
        assert!(Instant::now() < deadline, "still not so after {limit:?}: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A working directory.
pub struct Project {
    directory: tempfile::TempDir,
    cache: Option<tempfile::TempDir>,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        toolchain();
        let project = Self { directory: tempfile::tempdir().unwrap(), cache: None };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// With copies of these files of `tests/`, under their base names.
    pub fn of_fixtures(paths: &[&str]) -> Self {
        let project = Self::new(&[]);
        for path in paths {
            project.write(path.rsplit('/').next().unwrap(), std::fs::read(fixture(path)).unwrap());
        }
        project
    }

    /// With an empty proof cache of its own, and the plug-in that is compiled already.
    pub fn with_own_cache(self) -> Self {
        let cache = tempfile::tempdir().unwrap();
        let plugin = Path::new(toolchain()["plugin"]["path"].as_str().unwrap()).parent().unwrap();
        std::os::unix::fs::symlink(plugin, cache.path().join(plugin.file_name().unwrap())).unwrap();
        Self { cache: Some(cache), ..self }
    }

    pub fn cache(&self) -> PathBuf {
        self.cache.as_ref().map_or_else(shared_cache, |cache| cache.path().to_owned())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.command_of(BINARY, args)
    }

    pub fn command_of(&self, binary: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(binary);
        command
            .args(args)
            .current_dir(self.directory.path())
            .env("FRAMA_C_MCP_CACHE_DIR", self.cache())
            .env_remove("FRAMA_C_MCP_STATE_DIR");
        // See ci/try-plugin.
        if let Some(plugin) = std::env::var_os("TEST_PLUGIN").filter(|_| !args.contains(&"--plugin")) {
            command.arg("--plugin").arg(plugin);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).stdin(Stdio::null()).output().unwrap()
    }

    /// `frama-c-mcp check`, whose JSON must come.
    #[track_caller]
    pub fn check(&self, args: &[&str]) -> Value {
        let output = self.run(&[&["check"], args].concat());
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("check {args:?}: {}", String::from_utf8_lossy(&output.stderr)))
    }

    /// A server in this directory, after the handshake.
    pub fn serve(&self, flags: &[&str]) -> Client {
        let mut client = Client::spawn(self.command(flags));
        client.initialize("2025-11-25");
        client
    }

    /// Plain `frama-c -wp -wp-rte` proves every goal of these files.
    #[track_caller]
    pub fn assert_plain_wp_proves(&self, files: &[&str]) {
        let config = self.path("why3.conf");
        assert!(
            Command::new("why3")
                .args(["config", "detect"])
                .env("WHY3CONFIG", &config)
                .output()
                .unwrap()
                .status
                .success()
        );
        let provers: Vec<&str> =
            toolchain()["provers"].as_array().unwrap().iter().map(|prover| prover["name"].as_str().unwrap()).collect();
        let mut command = Command::new("frama-c");
        command
            .args(["-wp", "-wp-rte", "-wp-timeout", "30", "-wp-prover", &provers.join(",").to_lowercase()])
            .args(files);
        let output = command
            .current_dir(self.directory.path())
            .env("PWD", self.directory.path())
            .env("WHY3CONFIG", config)
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stdout);
        let counts = log.lines().find_map(|line| line.split_once("Proved goals:")?.1.split_once('/'));
        assert!(counts.is_some_and(|(proved, all)| proved.trim() == all.trim()), "{log}");
    }
}

/// An MCP client on the server's standard input and output.
pub struct Client {
    pub child: Child,
    pub stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    /// Messages that came while another was awaited.
    pub backlog: Vec<Value>,
    last_id: u64,
}

impl Client {
    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { stdin: child.stdin.take(), child, lines, backlog: Vec::new(), last_id: 0 }
    }

    pub fn initialize(&mut self, revision: &str) -> Value {
        let params =
            json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "tests", "version": "0"}});
        let reply = self.request("initialize", params);
        self.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        reply["result"].clone()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, message: &Value) {
        self.send_bytes(format!("{message}\n").as_bytes());
    }

    /// Sends a request, and gives its id.
    pub fn begin(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    /// The next message that is not in the backlog; `None` when the server has closed its output.
    pub fn receive(&mut self) -> Option<Value> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"))),
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => panic!("the server hangs"),
            Err(_) => None,
        }
    }

    pub fn response(&mut self, id: u64) -> Value {
        loop {
            if let Some(position) = self.backlog.iter().position(|message| message["id"] == id) {
                return self.backlog.remove(position);
            }
            let message = self.receive().expect("the server ended");
            self.backlog.push(message);
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        self.response(id)
    }

    pub fn begin_call(&mut self, tool: &str, arguments: Value) -> u64 {
        self.begin("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    /// A tool's result, or its `error`.
    pub fn outcome(&mut self, id: u64) -> Result<Value, Value> {
        let response = self.response(id);
        let result = &response["result"];
        let payload: Value =
            serde_json::from_str(result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{response}")))
                .unwrap();
        assert!(result.get("structuredContent").is_none_or(|structured| *structured == payload));
        if result["isError"] == true { Err(payload["error"].clone()) } else { Ok(payload) }
    }

    /// One request, whose result may be a `job`.
    pub fn call_once(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let id = self.begin_call(tool, arguments);
        self.outcome(id)
    }

    /// Waits through any `job`.
    pub fn try_call(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let mut result = self.call_once(tool, arguments)?;
        while let Some(job) = result.get("job").cloned() {
            result = self.call_once(tool, json!({"job": job}))?;
        }
        Ok(result)
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        match self.try_call(tool, arguments.clone()) {
            Ok(result) => result,
            Err(error) => panic!("{tool} {arguments} failed: {error}"),
        }
    }

    /// The error of a call that must fail, and whose message must hold `part`.
    #[track_caller]
    pub fn refused(&mut self, tool: &str, arguments: Value, part: &str) -> Value {
        match self.try_call(tool, arguments.clone()) {
            Err(error) if error["message"].as_str().unwrap().contains(part) => error,
            other => panic!("{tool} {arguments} should fail with {part:?}: {other:?}"),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.stdin = None;
        let _ = self.child.wait();
    }
}
