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

(* Each takes its count, and then that many bytes. The last byte of the room is read, so that a sanitizer checks it. *)
let readers =
  let room size = sprintf "  if (%s > 0) (void)((volatile char *)p0)[%s - 1];\n" size size
  and fill target count =
    sprintf "  for (long long k = 0; k < %s; k++) ((char *)%s)[k] = given[next++];\n" count target
  and count = "  long long count = given[next++];\n" in
  let line = "  if (count == 0) return 0;\n" ^ fill "p0" "count" ^ "  p0[count] = 0;\n  return p0;" in
  [
    ("read", count ^ "  if (p2 > 0) (void)((volatile char *)p1)[p2 - 1];\n" ^ fill "p1" "count" ^ "  return count;");
    ("fread", count ^ room "p1 * p2" ^ fill "p0" "count * (long long)p1" ^ "  return count;");
    ("fgets", count ^ room "p1" ^ line);
    ("gets", count ^ line);
    ("Frama_C_make_unknown", fill "p0" "(long long)p1");
  ]

let stand_in inputs callee =
  let given ((slot : Given_inputs.slot), choice) =
    match slot.source with Call call when call.callee == callee -> Some (Input_text.constant choice) | _ -> None
  in
  let values = List.filter_map given (Given_inputs.slots inputs)
  and typ = Show.typ (Kernel_function.get_return_type callee) in
  let formals =
    List.mapi (fun n v -> sprintf "__typeof__(%s) p%d" (Show.typ v.vtype) n) (Kernel_function.get_formals callee)
  in
  let element, work =
    Option.fold ~none:(typ, "  return given[next++];")
      ~some:(fun work -> ("long long", work))
      (List.assoc_opt (Libc_run.name callee) readers)
  in
  let body =
    sprintf "  static const %s given[] = {%s};\n  static int next;\n%s" element (String.concat ", " values) work
  in
  sprintf "%s %s(%s) {\n%s\n}" typ (Libc_run.name callee)
    (if formals = [] then "void" else String.concat ", " formals)
    body

let of_role kf =
  match (Input_functions.role kf, Kernel_function.get_formals kf) with
  | Some Assumption, [ v ] ->
    Some (sprintf "void %s(%s holds) { if (!holds) __builtin_exit(0); }" (Funcs.name kf) (Show.typ v.vtype))
  | Some Failure, [] when not (Funcs.is_libc kf) ->
    Some (sprintf "void %s(void) { __builtin_abort(); }" (Funcs.name kf))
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

(* A volatile object that gives the same value at each read is set to it beforehand. *)
let volatile_reads inputs =
  let read ((slot : Given_inputs.slot), choice) =
    match slot.source with
    | Volatile { text; is_settable; _ } -> Some (is_settable, (text, Input_text.constant choice))
    | _ -> None
  in
  let reads = List.sort_uniq compare (List.filter_map read (Given_inputs.slots inputs)) in
  let is_set (is_settable, (text, _)) =
    is_settable && List.length (List.filter (fun (_, (other, _)) -> other = text) reads) = 1
  in
  let set, others = List.partition is_set reads in
  (List.map snd set, List.map (fun (_, (text, _)) -> text) others)

let of_run kf ({ inputs; settings; _ } : Run_state.t) =
  let slots = List.map fst (Given_inputs.slots inputs) and formals = Kernel_function.get_formals kf in
  let callee (slot : Given_inputs.slot) = match slot.source with Call { callee; _ } -> Some callee | _ -> None in
  let replayed = Basics.unique_by Funcs.name (List.filter_map callee slots)
  and set, changing = volatile_reads inputs in
  let unplayed =
    changing
    @ List.filter_map
      (fun (slot : Given_inputs.slot) -> match slot.source with Other what -> Some what | _ -> None)
      slots
    @ if settings.reverses_operands then [ "the order of operands" ] else []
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
         @ List.map assignment (set @ Input_text.assignments kf inputs)
         @ [ call; "  return 0;"; "}" ]);
  }
