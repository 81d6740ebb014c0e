open Cil_types
module Paths = Given_inputs.Paths

type choices = Given_inputs.choice Paths.t

type options = {
  from_start : bool;
  is_well_formed : bool;
  aliases_globals : bool;
  draws_unwritten : bool;
  reverses_operands : bool;
  termination : bool;
  leaks : bool;
  strict_unsigned : bool;
  fuel_of_a_run : int;
}

type t = {
  kf : kernel_function;
  options : options;
  draws : Input_draws.t;
  preconditions : predicate list;
  mutable spent : int;
  mutable runs : int;
  mutable cases : string list;
}

let usual ~from_start =
  {
    from_start;
    is_well_formed = false;
    aliases_globals = false;
    draws_unwritten = false;
    reverses_operands = false;
    termination = true;
    leaks = false;
    strict_unsigned = Kernel.UnsignedOverflow.get ();
    fuel_of_a_run = 20_000;
  }

let create kf options =
  {
    kf;
    options;
    draws = Input_draws.create kf;
    preconditions = Funcs.preconditions kf;
    spent = 0;
    runs = 0;
    cases = [];
  }

let requiring trials more =
  { trials with draws = Input_draws.create trials.kf; preconditions = trials.preconditions @ more; spent = 0 }

let runs trials = trials.runs
let cases trials = trials.cases
let options trials = trials.options

let settings { options; _ } : Run_state.settings =
  let { from_start; is_well_formed; draws_unwritten; reverses_operands; termination; leaks; strict_unsigned; _ } =
    options
  in
  {
    Run_state.default_settings with
    is_input = (fun v -> not (from_start || Unchanged_globals.keeps_its_value v));
    is_elastic = is_well_formed;
    strict_aliasing = Target_machine.has_strict_aliasing ();
    draws_unwritten;
    reverses_operands;
    leaks;
    termination;
    strict_unsigned;
  }

let within trials ~preset ~choose work =
  let fuel = trials.options.fuel_of_a_run in
  let run = Run_state.create (settings trials) (Given_inputs.create ~preset choose) ~fuel in
  let result =
    try work (Interpreter.entry run trials.kf)
    with
    | Datum.Unsupported _ | Run_state.Ended | Run_state.Out_of_fuel | Z.Overflow | Cil.SizeOfError _ | Stack_overflow
      ->
      None
  in
  trials.spent <- trials.spent + 20 + fuel - max 0 run.fuel;
  result

(* After the run, so that the run itself decides in which order its inputs are drawn. *)
let note_cases trials (pre : Term_run.env) =
  let note b =
    if (not (List.mem b.b_name trials.cases)) && Annotation_checks.is_the_case pre b then
      trials.cases <- b.b_name :: trials.cases
  in
  if pre.run.breaches == [] && pre.run.fuel > 0 then
    try List.iter note (Annotation_checks.cases trials.kf) with Run_state.Out_of_fuel -> ()

let execute trials watch ?(on_comparison = fun _ _ -> ()) ~choose preset =
  within trials ~preset ~choose (fun env ->
      Interpreter.assume env trials.preconditions;
      env.run.on_comparison <- on_comparison;
      trials.runs <- trials.runs + 1;
      let before = env.run.path in
      ignore (Interpreter.run watch env);
      note_cases trials { env with run = { env.run with path = before } };
      Some env.run)

let replay trials watch choices = execute trials watch ~choose:Input_draws.plainest choices

let parameters trials =
  let read (env : Term_run.env) =
    let touch v = if Object_type.is_integer v.vtype then ignore (C_run.scalar (Cil.evar v) env.run env.frame) in
    List.iter touch (Kernel_function.get_formals trials.kf);
    Some (List.map fst (Given_inputs.slots env.run.inputs))
  in
  Option.value (within trials ~preset:Paths.empty ~choose:Input_draws.plainest read) ~default:[]

let draw trials ~choose =
  within trials ~preset:Paths.empty ~choose (fun env ->
      List.iter
        (Input_draws.meet trials.draws { env with granting = Number.one })
        (trials.preconditions @ trials.preconditions);
      Some (Given_inputs.choices env.run.inputs))

let all_at_once trials watch prover budget ~is_wanted =
  let start inputs settings ~fuel = Interpreter.entry (Run_state.create settings inputs ~fuel) trials.kf in
  Exhaustion.follow prover budget (settings trials) watch ~preconditions:trials.preconditions ~is_wanted
    ~start:(start (Given_inputs.create ~symbolic:true ~preset:Paths.empty Input_draws.plainest))

(* If a comparison's gap is linear in an input, one more run shows the value that closes it. *)
let closing n ~gaps ~next_gaps =
  let of_place (place, gap) =
    match List.assoc_opt place next_gaps with
    | Some next when not (Z.equal next gap) ->
      let root = Z.sub n (Z.div gap (Z.sub next gap)) in
      [ root; Z.succ root; Z.pred root ]
    | _ -> []
  in
  List.sort_uniq Z.compare (List.concat_map of_place gaps)

exception Enough

let explore trials watch ~fuel ~on_run =
  let limit = trials.spent + fuel and seen = Hashtbl.create 64 and kept = ref [] and draws = trials.draws in
  let unended = ref None in
  let attempt ~choose preset =
    if trials.spent > limit then raise Enough;
    let gaps = Hashtbl.create 16 and is_new = ref false in
    let on_comparison place gap =
      if not (Hashtbl.mem seen (place, Z.sign gap)) then is_new := true;
      Hashtbl.replace seen (place, Z.sign gap) ();
      Hashtbl.replace gaps place gap
    in
    let run = execute trials watch ~on_comparison ~choose preset and gaps () = List.of_seq (Hashtbl.to_seq gaps) in
    let keep (run : Run_state.t) =
      if on_run run || Given_inputs.slots run.inputs == [] then raise Enough;
      if run.fuel < 0 then unended := Some run.inputs;
      if !is_new then kept := (run.inputs, gaps ()) :: !kept
    in
    Option.iter keep run;
    gaps ()
  in
  let change ~choose (inputs, gaps) =
    let choices = Given_inputs.choices inputs in
    match Input_draws.pick draws (Given_inputs.slots inputs) with
    | slot, Number n when Input_draws.below draws 2 = 0 ->
      let with_value n =
        Option.fold ~none:[]
          ~some:(fun c -> attempt ~choose (Paths.add slot.path c choices))
          (Input_draws.fitting slot n)
      in
      let is_open (place, _) = not (List.for_all (fun sign -> Hashtbl.mem seen (place, sign)) [ -1; 0; 1 ]) in
      let next_gaps = with_value (Z.succ n) in
      List.iter
        (fun n -> ignore (with_value n))
        (Basics.take 12 (closing n ~gaps:(List.filter is_open gaps) ~next_gaps))
    | slot, _ -> ignore (attempt ~choose (Paths.remove slot.path choices))
  in
  let rec rounds () =
    let { is_well_formed; aliases_globals; _ } = trials.options in
    let choose = Input_draws.chooser draws ~is_well_formed ~aliases_globals in
    (match (!unended, !kept) with
     (* A loop repeats a state sooner over arrays of zeros. *)
     | Some inputs, _ when trials.options.termination ->
       let is_outside_arrays ((slot : Given_inputs.slot), choice) =
         match slot.source with Memory { owner = { origin = Given; _ }; _ } -> None | _ -> Some (slot.path, choice)
       in
       ignore
         (attempt ~choose:Input_draws.plainest
            (Paths.of_seq (List.to_seq (List.filter_map is_outside_arrays (Given_inputs.slots inputs)))));
       unended := None
     | _, (_ :: _ as kept) when Input_draws.below draws 3 = 0 -> change ~choose (Input_draws.pick draws kept)
     | _ -> Option.iter (fun preset -> ignore (attempt ~choose preset)) (draw trials ~choose));
    if trials.spent <= limit then rounds ()
  in
  try rounds () with Enough -> ()

let plainer trials ((slot : Given_inputs.slot), (choice : Given_inputs.choice)) : Given_inputs.choice list =
  match (choice, Compat.shape slot.typ) with
  | _, Enum _ | Null, _ -> []
  | Number n, _ ->
    List.filter
      (fun m -> Z.lt (Z.abs m) (Z.abs n) && Option.is_some (Input_draws.fitting slot m))
      [ Z.zero; Z.of_int (Z.sign n); Z.div n (Z.of_int 2); Z.sub n (Z.of_int (Z.sign n)) ]
    |> List.map (fun m -> Given_inputs.Number m)
  | Address _, _ -> [ Into (slot.path, 0) ]
  | Fraction x, _ -> if x = 0. then [] else [ Fraction 0. ]
  | Into (name, _), _ when name = slot.path -> if trials.options.is_well_formed then [] else [ Null ]
  | Into (name, index), _ -> Into (slot.path, 0) :: (if index > 0 then [ Into (name, index - 1) ] else [])

let shrink trials run ~test =
  let limit = trials.spent + 40_000 in
  let rec from ({ inputs; _ } as run : Run_state.t) =
    let better (((slot : Given_inputs.slot), _) as given) =
      let tried choice =
        if trials.spent > limit then None else test (Paths.add slot.path choice (Given_inputs.choices inputs))
      in
      List.find_map tried (plainer trials given)
    in
    Option.fold ~none:run ~some:from (List.find_map better (Given_inputs.slots inputs))
  in
  from run
