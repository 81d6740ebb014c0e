open Cil_types

type proof = string list

let called proof = proof
let blocks (plan : Plan.t) (alarm : Alarm_kind.t option) =
  alarm <> Some Stray_pointer && (plan.strict_leaks || alarm <> Some Leak)

let is_blocking plan (breach : Run_state.breach) =
  blocks plan (match breach.broken with Fault alarm -> Some alarm | Clause _ -> None)

(* C17 5.1.2.2.1p2. *)
let of_arguments kf =
  match Kernel_function.get_formals kf with
  | argc :: _
    when Funcs.name kf = "main" && Object_type.is_integer argc.vtype && List.memq argc (Walk.variables (Walk.body kf))
    ->
    let count = Logic_utils.numeric_coerce Linteger (Logic_const.tvar (Cil.cvar_to_lvar argc)) in
    [ Logic_const.prel (Rle, Logic_const.tinteger 0, count) ]
  | _ -> []

let preconditions kf = Funcs.preconditions ~only_assumed:true kf @ of_arguments kf

let settings (plan : Plan.t) kf : Run_state.settings =
  {
    Run_state.default_settings with
    is_elastic = Funcs.preconditions kf == [];
    strict_aliasing = Target_machine.has_strict_aliasing ();
    strict_unsigned = plan.strict_unsigned;
    termination = false;
    leaks = true;
  }

let start ~symbolic kf settings ~fuel =
  let inputs = Given_inputs.create ~symbolic ~preset:Given_inputs.Paths.empty Given_inputs.plainest in
  Interpreter.entry (Run_state.create settings inputs ~fuel) kf

(* It checks the annotations of every function, and notes each that is called. *)
let watch called =
  let on_call _ kf _ =
    if not (Funcs.is_libc kf || Input_functions.role kf = Some Failure || List.mem (Funcs.name kf) !called) then
      called := Funcs.name kf :: !called
  in
  { Interpreter.heedless with callees_too = true; libc_too = false; on_call }

let concretely plan kf ~fuel =
  let called = ref [] in
  match
    let pre = start ~symbolic:false kf (settings plan kf) ~fuel in
    Interpreter.assume pre (preconditions kf);
    ignore (Interpreter.run (watch called) pre);
    pre.run
  with
  | { breaches; gaps = []; inputs; _ } when Given_inputs.slots inputs == [] && Given_inputs.covers_all inputs ->
    if List.exists (is_blocking plan) breaches then None else Some !called
  | _ | (exception (Datum.Unsupported _ | Run_state.Ended | Run_state.Out_of_fuel)) -> None

let symbolically plan kf prover budget =
  let called = ref [] in
  let outcome =
    Exhaustion.follow prover budget (settings plan kf) (watch called) ~preconditions:(preconditions kf)
      ~is_wanted:(is_blocking plan) ~start:(start ~symbolic:true kf)
  in
  (outcome, match outcome with Complete -> Some !called | Fails _ | Partial _ -> None)
