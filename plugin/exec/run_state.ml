open Cil_types

(* A conjunction that shares its older part with the guards of related paths. *)
type guard = Always | And of { test : Number.t; older : guard; whole : Number.t; depth : int }
type path = { store : Store.t; guard : guard }
type broken = Clause of Clause.t * Goal_wording.phase option | Fault of Alarm_kind.t
type frame = {
  kf : kernel_function;
  locals : (int, Datum.block) Hashtbl.t;
  mutable at : stmt;
  mutable restricts : Restrict_log.t;
  start : start;
}

and start = { before : Store.t; taken : int; args : Datum.t list }

type breach = {
  condition : Number.t;
  owner : kernel_function;
  stmt : stmt;
  store : Store.t;
  calls : frame list;
  broken : broken;
  message : string;
  values : (string * string) list;
}

type settings = {
  is_input : varinfo -> bool;
  is_sealed : bool;
  is_elastic : bool;
  strict_unsigned : bool;
  termination : bool;
  leaks : bool;
  strict_aliasing : bool;
  draws_unwritten : bool;
  reverses_operands : bool;
  unwinding : int;
  is_possible : Number.t -> bool;
}

let default_settings =
  {
    is_input = (fun _ -> false);
    is_sealed = false;
    is_elastic = false;
    leaks = false;
    strict_aliasing = true;
    draws_unwritten = false;
    reverses_operands = false;
    strict_unsigned = false;
    termination = false;
    unwinding = 0;
    is_possible = (fun _ -> true);
  }

type static = Variable of int | Literal_at of int | Named of string

type t = {
  settings : settings;
  inputs : Given_inputs.t;
  statics : (static, Datum.block) Hashtbl.t;
  output : Buffer.t;
  mutable path : path;
  mutable viable : Number.t;
  mutable stack : frame list;
  mutable fuel : int;
  mutable breaches : breach list;
  mutable gaps : (Number.t * string) list;
  mutable exit_status : Number.t option;
  mutable exposed : Datum.block list;
  mutable stray : breach option;
  mutable library_calls : int;
  stored_as : (int * int, Datum.cell * Object_type.t) Hashtbl.t;
  mutable on_comparison : int -> Z.t -> unit;
  mutable on_access : t -> text:string Lazy.t -> writing:bool -> Datum.scalar * Number.t -> unit;
}

exception Ended
exception Out_of_fuel

let no_steps_left = "more steps"

let spend run steps =
  run.fuel <- run.fuel - steps;
  if run.fuel < 0 then raise Out_of_fuel

let frame run kf ~at args =
  let restricts = match run.stack with caller :: _ -> caller.restricts | [] -> Restrict_log.empty in
  let start = { before = run.path.store; taken = Given_inputs.taken run.inputs; args } in
  { kf; locals = Hashtbl.create 8; at; restricts; start }

let store run = run.path.store
let set_store run store = run.path <- { guard = run.path.guard; store }
let condition = function Always -> Number.one | And { whole; _ } -> whole
let depth = function Always -> 0 | And { depth; _ } -> depth
let here run = Number.both run.viable (condition run.path.guard)

let conjoin older test =
  if Number.is_true test then older
  else And { test; older; whole = Number.both (condition older) test; depth = depth older + 1 }

let assuming path test = { path with guard = conjoin path.guard test }

(* What two guards share, and what each has beyond that. *)
let rec split (a, only_a) (b, only_b) =
  match (a, b) with
  | _ when a == b -> (a, only_a, only_b)
  | And { test; older; depth = own; _ }, _ when own >= depth b -> split (older, Number.both test only_a) (b, only_b)
  | _, And { test; older; _ } -> split (a, only_a) (older, Number.both test only_b)
  | _, Always -> (Always, only_a, only_b)

let merge_with_test a b =
  let shared, only_a, only_b = split (a.guard, Number.one) (b.guard, Number.one) in
  ({ store = Store.merge only_a a.store b.store; guard = conjoin shared (Number.either only_a only_b) }, only_a)

let merge a b = fst (merge_with_test a b)

let note_gap run ?(where = Number.one) why =
  let condition = Number.both (here run) where in
  match run.gaps with
  | (earlier, _) :: _ when Number.is_true earlier -> ()
  | _ -> if not (Number.is_false condition) then run.gaps <- (condition, why) :: run.gaps

let assume run test =
  if Number.is_false test then raise Ended;
  run.viable <- Number.both run.viable (Number.implies (condition run.path.guard) test)

let require run test why =
  if not (Number.is_true test) then begin
    note_gap run ~where:(Number.not_ test) why;
    assume run test
  end

let attempt run path work =
  let stack = run.stack in
  run.path <- path;
  match work () with
  | result -> Some (run.path, result)
  | exception Datum.Unsupported why ->
    note_gap run why;
    run.stack <- stack;
    None
  | exception Ended ->
    run.stack <- stack;
    None

let branch run cases ~merge =
  let start = run.path in
  let follow (test, work) = if Number.is_false test then None else attempt run (assuming start test) work in
  let join (path, result) (other, others) =
    let merged, test = merge_with_test path other in
    (merged, merge test result others)
  in
  match List.filter_map follow cases with
  | [] -> raise Ended
  | first :: rest ->
    (* A merge that cannot be made is a gap of them all. *)
    run.path <- start;
    let path, result = List.fold_left join first rest in
    run.path <- path;
    result

let when_ run test work = branch run [ (test, work); (Number.not_ test, ignore) ] ~merge:(fun _ () () -> ())

let under run test work =
  if Number.is_true test then Some (work ())
  else if Number.is_false test then None
  else
    let start = run.path in
    let result = attempt run (assuming start test) work in
    run.path <- start;
    if Option.is_none result then assume run (Number.not_ test);
    Option.map snd result

let report run where ?(values = fun () -> []) broken describe =
  let condition = Number.both (here run) where in
  match run.stack with
  | { kf; at; _ } :: _ when not (Number.is_false condition) ->
    let is_certain = Number.is_true condition in
    let message, values = if is_certain then (describe (), values ()) else ("", []) in
    let calls =
      List.map (fun (frame : frame) -> { frame with at = frame.at }) (if is_certain then run.stack else [])
    in
    let breach = { condition; owner = kf; stmt = at; store = store run; calls; broken; values; message } in
    run.breaches <- breach :: run.breaches
  | [] -> note_gap run ~where "a fault outside any function"
  | _ -> ()

let quietly run work =
  let apart = { run with settings = { run.settings with is_sealed = true }; on_comparison = (fun _ _ -> ()) } in
  Option.map snd (attempt apart run.path (fun () -> work apart))

let check run test ~alarm describe =
  if not (Number.is_true test) then begin
    report run (Number.not_ test) (Fault alarm) describe;
    assume run test
  end

let input run ?range source typ = Given_inputs.next run.inputs ~guard:(condition run.path.guard) ?range source typ

let static run key make =
  match Hashtbl.find_opt run.statics key with
  | Some found -> found
  | None ->
    let made = make () in
    Hashtbl.replace run.statics key made;
    made

(* A concrete run lays the blocks out one after another. To a symbolic one, each may lie anywhere. *)
let address run (block : Datum.block) =
  let place () =
    if Given_inputs.is_symbolic run.inputs then
      let slots = Z.div (Z.shift_left Z.one (8 * Object_type.pointer_size ())) (Z.of_int block.alignment) in
      Number.mul (Number.input ~low:Z.one ~high:(Z.pred slots)) (Number.of_int block.alignment)
    else
      let room (other : Datum.block) =
        Z.to_int (Number.high other.length) + if other.origin = Given then 1 lsl 17 else 64
      in
      let next =
        match run.exposed with last :: _ -> Z.to_int (Number.low (Option.get last.address)) + room last | [] -> 4096
      in
      let alignment = max 16 block.alignment in
      Number.of_int ((next + alignment - 1) / alignment * alignment)
  in
  if Option.is_none block.address then begin
    if not (Given_inputs.is_symbolic run.inputs) then note_gap run "the addresses of objects";
    block.address <- Some (place ());
    run.exposed <- block :: run.exposed
  end;
  Option.get block.address

let create settings inputs ~fuel =
  let self = ref None in
  let store = Store.empty ~address:(fun block -> address (Option.get !self) block) in
  let run =
    {
      settings;
      inputs;
      statics = Hashtbl.create 16;
      output = Buffer.create 16;
      path = { store; guard = Always };
      viable = Number.one;
      stack = [];
      fuel;
      breaches = [];
      gaps = [];
      exit_status = None;
      exposed = [];
      stray = None;
      library_calls = 0;
      stored_as = Hashtbl.create 16;
      on_comparison = (fun _ _ -> ());
      on_access = (fun _ ~text:_ ~writing:_ _ -> ());
    }
  in
  self := Some run;
  run
