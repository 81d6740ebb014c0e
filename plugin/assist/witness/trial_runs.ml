open Cil_types
module Paths = Given_inputs.Paths

type choices = Given_inputs.choice Paths.t

type t = {
  kf : kernel_function;
  draws : Input_draws.t;
  preconditions : predicate list;
  is_input : varinfo -> bool;
  mutable spent : int;
}

let fuel_of_a_run = 20_000

let create kf ~from_start =
  let is_input v = not (from_start || Unchanged_globals.keeps_its_value v) in
  { kf; draws = Input_draws.create kf; preconditions = Funcs.preconditions kf; is_input; spent = 0 }

let requiring trials more =
  { trials with draws = Input_draws.create trials.kf; preconditions = trials.preconditions @ more; spent = 0 }

let within trials ~preset ~choose work =
  let run = C_run.create (Given_inputs.create ~preset ~choose) ~is_input:trials.is_input ~fuel:fuel_of_a_run in
  let result =
    try work (Interpreter.entry run trials.kf)
    with Datum.Unsupported | Datum.Undefined _ | Z.Overflow | Cil.SizeOfError _ | Stack_overflow -> None
  in
  trials.spent <- trials.spent + 20 + fuel_of_a_run - max 0 run.fuel;
  result

(* The first reading gives the arrays their least sizes, and the second is the check. *)
let execute trials watch ?(on_comparison = fun _ _ -> ()) ~choose preset =
  within trials ~preset ~choose (fun env ->
      let holds env = List.for_all (fun p -> Acsl_run.truth env p = Yes) trials.preconditions in
      if holds { env with granting = true } && holds env then begin
        env.run.on_comparison <- on_comparison;
        Interpreter.run watch trials.kf env;
        Some env.run.inputs
      end
      else None)

let replay trials watch choices = execute trials watch ~choose:Input_draws.plainest choices

let parameters trials =
  let read (env : Acsl_run.env) =
    let touch v = if Datum.integer_kind v.vtype <> None then ignore (C_run.value env.run env.frame (Cil.evar v)) in
    List.iter touch (Kernel_function.get_formals trials.kf);
    Some (List.map fst (Given_inputs.slots env.run.inputs))
  in
  Option.value (within trials ~preset:Paths.empty ~choose:Input_draws.plainest read) ~default:[]

let draw trials ~choose =
  within trials ~preset:Paths.empty ~choose (fun env ->
      List.iter
        (Input_draws.meet trials.draws { env with granting = true })
        (trials.preconditions @ trials.preconditions);
      Some (Given_inputs.choices env.run.inputs))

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
  let attempt ~choose preset =
    if trials.spent > limit then raise Enough;
    let gaps = Hashtbl.create 16 and is_new = ref false in
    let on_comparison place gap =
      if not (Hashtbl.mem seen (place, Z.sign gap)) then is_new := true;
      Hashtbl.replace seen (place, Z.sign gap) ();
      Hashtbl.replace gaps place gap
    in
    let inputs = execute trials watch ~on_comparison ~choose preset and gaps () = List.of_seq (Hashtbl.to_seq gaps) in
    Option.iter
      (fun inputs -> if on_run inputs then raise Enough else if !is_new then kept := (inputs, gaps ()) :: !kept)
      inputs;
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
    let choose = Input_draws.chooser draws in
    (match List.filter (fun (inputs, _) -> Given_inputs.slots inputs <> []) !kept with
     | _ :: _ as kept when Input_draws.below draws 3 = 0 -> change ~choose (Input_draws.pick draws kept)
     | _ -> Option.iter (fun preset -> ignore (attempt ~choose preset)) (draw trials ~choose));
    if trials.spent <= limit then rounds ()
  in
  try rounds () with Enough -> ()

let plainer ((slot : Given_inputs.slot), (choice : Given_inputs.choice)) : Given_inputs.choice list =
  match (choice, Compat.shape slot.typ) with
  | _, Enum _ | Null, _ -> []
  | Number n, _ ->
    List.filter
      (fun m -> Z.lt (Z.abs m) (Z.abs n))
      [ Z.zero; Z.of_int (Z.sign n); Z.div n (Z.of_int 2); Z.sub n (Z.of_int (Z.sign n)) ]
    |> List.map (fun m -> Given_inputs.Number m)
  | Fraction x, _ -> if x = 0. then [] else [ Fraction 0. ]
  | Into (name, _), _ when name = slot.path -> [ Null ]
  | Into (name, index), _ -> Into (slot.path, 0) :: (if index > 0 then [ Into (name, index - 1) ] else [])

let shrink trials inputs ~test =
  let limit = trials.spent + (2 * fuel_of_a_run) in
  let rec from inputs =
    let better (((slot : Given_inputs.slot), _) as given) =
      let tried choice =
        if trials.spent > limit then None else test (Paths.add slot.path choice (Given_inputs.choices inputs))
      in
      List.find_map tried (plainer given)
    in
    Option.fold ~none:inputs ~some:from (List.find_map better (Given_inputs.slots inputs))
  in
  from inputs
