open Cil_types

type t = { before : string; after : string }

let sprintf = Printf.sprintf
let lines = String.concat "\n"

(* The sources' own [main] gets another name. *)
let renamed name = if name = "main" then "replayed_main" else name

(* The comma operator drops a [const]. *)
let declaration v =
  let typ = sprintf "__typeof__(%s)" (Show.typ v.vtype) in
  sprintf "  %s %s = {0};" (if Compat.is_const v.vtype then sprintf "__typeof__((0, (%s){0}))" typ else typ) v.vname

let stand_in inputs callee =
  let given ((slot : Given_inputs.slot), choice) =
    match slot.source with Call call when call.callee == callee -> Some (Input_text.constant choice) | _ -> None
  in
  let values = List.filter_map given (Given_inputs.slots inputs)
  and typ = Show.typ (Kernel_function.get_return_type callee) in
  let formals =
    List.mapi (fun n v -> sprintf "__typeof__(%s) p%d" (Show.typ v.vtype) n) (Kernel_function.get_formals callee)
  in
  let body =
    sprintf "  static const %s given[] = {%s};\n  static int next;\n  return given[next++];" typ
      (String.concat ", " values)
  in
  sprintf "%s %s(%s) {\n%s\n}" typ (Libc_run.name callee)
    (if formals = [] then "void" else String.concat ", " formals)
    body

let of_role kf =
  match (Input_functions.role kf, Kernel_function.get_formals kf) with
  | Some Assumption, [ v ] ->
    Some (sprintf "void %s(%s holds) { if (!holds) __builtin_exit(0); }" (Funcs.name kf) (Show.typ v.vtype))
  | Some Failure, [] -> Some (sprintf "void %s(void) { __builtin_abort(); }" (Funcs.name kf))
  | _ -> None

let allocations inputs =
  let fails ((slot : Given_inputs.slot), choice) =
    match slot.source with Allocation _ -> Some (Input_text.constant choice) | _ -> None
  in
  let outcomes = List.filter_map fails (Given_inputs.slots inputs) in
  let failing name =
    sprintf "#define %s(...) (replayed_failure[replayed_allocations++] ? NULL : %s(__VA_ARGS__))" name name
  in
  if not (List.mem "1" outcomes) then []
  else
    [
      "#include <stdlib.h>";
      "#include <string.h>";
      sprintf "static const char replayed_failure[] = {%s};" (String.concat ", " outcomes);
      "static int replayed_allocations;";
    ]
    @ List.map failing [ "malloc"; "calloc"; "realloc"; "strdup"; "strndup" ]

let of_run kf ({ inputs; _ } : Run_state.t) =
  let slots = List.map fst (Given_inputs.slots inputs) and formals = Kernel_function.get_formals kf in
  let callee (slot : Given_inputs.slot) = match slot.source with Call { callee; _ } -> Some callee | _ -> None in
  let callees = Basics.unique_by Funcs.name (List.filter_map callee slots) in
  let gives_its_result kf = not (List.mem (Libc_run.name kf) [ "read"; "fgets"; "Frama_C_make_unknown" ]) in
  let replayed, others = List.partition gives_its_result callees in
  let unplayed =
    List.map Libc_run.name others
    @ List.filter_map
      (fun (slot : Given_inputs.slot) -> match slot.source with Other what -> Some what | _ -> None)
      slots
  in
  let warning what = sprintf "#warning \"this input is not replayed: %s\"" (String.escaped what) in
  let assignment (name, value) = sprintf "  %s = %s;" name value in
  let call =
    sprintf "  %s(%s);"
      (renamed (Kernel_function.get_vi kf).vorig_name)
      (String.concat ", " (List.map (fun v -> v.vname) formals))
  in
  {
    before = lines (("#include <stddef.h>" :: allocations inputs) @ [ "#define main " ^ renamed "main" ]);
    after =
      lines
        (("#undef main" :: List.map warning (Basics.unique_by Fun.id unplayed))
         @ List.map (stand_in inputs) replayed
         @ Globals.Functions.fold (fun kf found -> Option.to_list (of_role kf) @ found) []
         @ ("int main(void) {" :: List.map declaration formals)
         @ List.map assignment (Input_text.assignments kf inputs)
         @ [ call; "  return 0;"; "}" ]);
  }
