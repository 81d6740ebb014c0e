open Cil_types

let sprintf = Printf.sprintf
let fuel = 60_000

(* What one run did with one pointer, beside the integer parameters that it read. *)
type use = { length : int; is_written : bool; is_string : bool; integers : (varinfo * Z.t) list }

let use_of kf (run : Run_state.t) pointer =
  let choices = Given_inputs.choices run.inputs in
  let number path = match Given_inputs.Paths.find_opt path choices with Some (Number n) -> Some n | _ -> None in
  let integer v = Option.map (fun n -> (v, n)) (number v.vname) in
  match Given_inputs.array run.inputs pointer.vname with
  | exception Not_found -> None
  | block ->
    let size = max 1 (Object_type.size block.element) in
    let length = Z.to_int (Number.low block.length) / size in
    let is_null k = number (sprintf "%s[%d]" pointer.vname k) = Some Z.zero in
    let is_string = size = 1 && not (List.exists is_null (List.init (max 0 (length - 1)) Fun.id)) in
    let integers = List.filter_map integer (Kernel_function.get_formals kf) in
    if length = 0 then None else Some { length; is_written = block.writable; is_string; integers }

(* The parameter that bounds every run, and at best is reached by one; of several, the nearest after the pointer. *)
let length_parameter kf pointer uses =
  let rec rotated before = function
    | v :: rest -> if v == pointer then rest @ before else rotated (v :: before) rest
    | [] -> before
  in
  let holds test v use = Option.fold ~none:false ~some:(test (Z.of_int use.length)) (List.assq_opt v use.integers) in
  let bounds v = List.for_all (holds Z.leq v) uses && List.exists (holds Z.equal v) uses in
  let candidates = rotated [] (Kernel_function.get_formals kf) in
  let is_never_passed v = List.length uses >= 20 && List.for_all (holds Z.leq v) uses in
  List.find_map (fun test -> List.find_opt test candidates) [ bounds; is_never_passed ]

type clause = { text : string; cells : string option; is_written : bool }

let clause kf pointer (uses : use list) =
  let is_written = List.exists (fun (use : use) -> use.is_written) uses and name = pointer.vorig_name in
  let is_const = Compat.is_const (Object_type.target pointer.vtype) in
  let longest = List.fold_left (fun most use -> max most use.length) 0 uses in
  let target = Compat.shape (Object_type.target pointer.vtype) in
  let base = match target with Void -> "(char *)" ^ name | _ -> name in
  let valid cells =
    Some
      {
        text = sprintf "\\valid%s(%s)" (if is_const && not is_written then "_read" else "") cells;
        cells = Some cells;
        is_written;
      }
  in
  let count length = List.length (List.filter (fun use -> use.length = length) uses) in
  match (length_parameter kf pointer uses, target) with
  | _ when uses == [] -> None
  | _ when longest = 1 && base = name -> valid name
  | Some length, _ -> valid (sprintf "%s + (0 .. %s - 1)" base length.vorig_name)
  | None, Int IChar
    when (not is_written) && count longest < List.length uses && List.for_all (fun use -> use.is_string) uses ->
    Some { text = sprintf "valid_read_string(%s)" name; cells = None; is_written }
  | None, _ when 4 * count longest > List.length uses -> valid (sprintf "%s + (0 .. %d)" base (longest - 1))
  | None, _ -> valid (base ^ " + (0 .. ?)")

let of_function kf =
  let is_pointer v = match Compat.shape v.vtype with Ptr _ -> true | _ -> false in
  let pointers = List.filter is_pointer (Kernel_function.get_formals kf) and uses = Hashtbl.create 4 in
  let on_run (run : Run_state.t) =
    if run.breaches == [] then List.iter (fun v -> Option.iter (Hashtbl.add uses v.vid) (use_of kf run v)) pointers;
    false
  in
  let options = { (Trial_runs.usual ~from_start:false) with is_well_formed = true; fuel_of_a_run = fuel / 20 } in
  Trial_runs.explore (Trial_runs.create kf options) Interpreter.heedless ~fuel ~on_run;
  let clauses = List.filter_map (fun v -> clause kf v (Hashtbl.find_all uses v.vid)) pointers in
  let apart =
    match List.filter_map (fun it -> it.cells) clauses with
    | _ :: _ :: _ as cells when List.exists (fun it -> it.is_written) clauses ->
      [ sprintf "\\separated(%s)" (String.concat ", " cells) ]
    | _ -> []
  in
  if clauses == [] then None else Some (String.concat " && " (List.map (fun it -> it.text) clauses @ apart))
