//! What the server teaches a model: its instructions and its prompts.

use crate::session::Settings;

const INSTRUCTIONS: &str = "Verifies C with Frama-C. Only `check` gives a verdict; `proved` means that `incomplete` is empty. \
Never weaken a contract, or add an axiom or `admit`, to get there: each is reported. A timeout means not proved, not wrong.
Direct check: check {files}; follow each entry's hint, or `recommended_next_call`; edit; check again.
Sandbox loop: create_sandbox {function}; propose_annotations; inject_all_annotations (keep: \"provable\" sifts many candidates); \
run_wp; get_wp_goals {want: [\"vc\"]} shows why a goal is open; revise; patch_source {sandbox_name, write: true}; check. \
In a sandbox a function is `experiment_id:name`.
Whole program: call verify_program_step and do its `next_action` until `done`. infer_contracts drafts the helpers' contracts.
Any tool: `project` (a handle from check) fails the call if another project is loaded. A reply with `job` is still running: call the \
same tool with {job}; `wait_seconds` defaults to 50. A reply with `cursor` was cut: call the same tool with {cursor}.";

const CLASSIC_INSTRUCTIONS: &str = "Verifies C with Frama-C. Call reload_project {files}, then run_eva and get_eva_alarms, \
investigate_alarm on each; edit the source, reload_project, run_wp and get_wp_goals. A reply with `job` is still running: call the same \
tool with {job}. A reply with `cursor` was cut: call the same tool with {cursor}.";

pub fn instructions(settings: &Settings) -> &'static str {
    if settings.classic_tools { CLASSIC_INSTRUCTIONS } else { INSTRUCTIONS }
}

pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    /// Names and descriptions; each stands in the text as `{name}`.
    pub arguments: &'static [(&'static str, &'static str)],
    pub text: &'static str,
}

const FILES: (&str, &str) = ("files", "The C files");

pub const PROMPTS: [Prompt; 3] = [
    Prompt {
        name: "direct_check",
        description: "Check annotated C, and mend what is reported",
        arguments: &[FILES],
        text: "Call check on {files}. For each entry of `incomplete`, read its place, clause and hint, decide whether the code or \
            the annotation is wrong, and edit the file. get_wp_goals {want: [\"vc\"], function} shows why a goal is open. Check \
            again until the verdict is `proved`. Do not weaken a contract or assume what you cannot prove: report what is left, \
            with `assumptions` and `not_checked`.",
    },
    Prompt {
        name: "sandbox_loop",
        description: "Take one function from no annotation to a proved source file",
        arguments: &[FILES, ("function", "The function to prove")],
        text: "Load {files} with reload_project, and call create_sandbox on {function}. Read the function with context, and write \
            the contract that its callers need: requires, assigns, ensures. Take frames, bounds and variants from \
            propose_annotations. Add them with inject_all_annotations; with keep: \"provable\" you can offer many invariants at \
            once. Call run_wp, read open goals with get_wp_goals {want: [\"vc\"]}, and revise with `remove` and `annotations`. \
            When all is valid, review the diff of patch_source, call it with write: true, and confirm with check.",
    },
    Prompt {
        name: "whole_program",
        description: "Verify every function, callees first, with stored evidence",
        arguments: &[FILES],
        text: "Load {files} with reload_project. Call verify_program_step, carry out its `next_action`, and repeat until it says \
            `done`. Where it sends you to a sandbox, write the contract and invariants there, prove them with run_wp, and go on. \
            If a function cannot be proved, record why with store_function_conclusion. End with check.",
    },
];
