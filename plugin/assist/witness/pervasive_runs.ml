open Cil_types

type declaration = Meta_syntax.property Declaration.t

let all =
  lazy
    (List.map
       (fun declaration -> (declaration, try Meta_syntax.target_functions declaration with Refusal.Refused _ -> []))
       (Meta_syntax.properties ()))

let are_blind () =
  Installed.declared () != []
  || Machine.declarations () != []
  || List.exists (fun ((it : declaration), _) -> it.content.is_axiom) (Lazy.force all)

let assumed kf =
  let of_property ((declaration : declaration), targets) =
    match declaration.content.context with
    | (Precond | Weak_invariant | Strong_invariant) when List.memq kf targets -> (
        try Meta_formula.instantiate declaration kf ~labels:[] Nothing with Refusal.Refused _ -> None)
    | _ -> None
  in
  List.filter_map of_property (Lazy.force all)

type check = { name : string; targets : kernel_function list; is_of_writes : bool; formula : predicate }

let first = lazy (Cil_const.make_logic_var_local "first" (Ctype (Compat.pointer_to Compat.char_type)))
let last = lazy (Cil_const.make_logic_var_local "last" Linteger)
let zero = lazy (Cil_const.make_logic_var_local "zero" Linteger)

(* The access becomes its bytes. Any other use of its name is left unbound, and the formula then does not type. *)
let rec with_bytes word (tree : Logic_ptree.lexpr) =
  let node = Parse_tree.replace tree in
  let operand (operand : Logic_ptree.lexpr) =
    let variable name = node (PLvar name) in
    if operand.lexpr_node <> PLvar word then operand
    else
      node (PLbinop (variable "\\first", Badd, node (PLrange (Some (variable "\\zero"), Some (variable "\\last")))))
  in
  match tree.lexpr_node with
  | PLseparated operands -> node (PLseparated (List.map operand operands))
  | _ -> Parse_tree.map_children (with_bytes word) tree

let checks =
  let of_property ((declaration : declaration), targets) =
    let { Meta_syntax.name; context; formula; _ } = declaration.content in
    let variables =
      List.map (fun (name, v) -> (name, Lazy.force v)) [ ("\\first", first); ("\\zero", zero); ("\\last", last) ]
    in
    let typed word = Declaration.predicate declaration ~variables ~labels:[] (with_bytes word formula) in
    try
      match context with
      | Writing -> Some { name; targets; is_of_writes = true; formula = typed "\\written" }
      | Reading -> Some { name; targets; is_of_writes = false; formula = typed "\\read" }
      | _ -> None
    with Compat.Ill_typed _ | Refusal.Refused _ -> None
  in
  lazy (List.filter_map of_property (Lazy.force all))

let on_access (run : Run_state.t) ~text ~writing (pointer, size) =
  let check (frame : Run_state.frame) { name; targets; is_of_writes; formula } =
    if is_of_writes = writing && List.memq frame.kf targets then
      let values : Acsl_numbers.t list = [ Pointer pointer; Int Number.zero; Int (Number.sub size Number.one) ] in
      let bound = List.combine (List.map Lazy.force [ first; zero; last ]) values in
      let truth = Acsl_run.truth { (Acsl_run.now run frame) with bound } formula in
      Run_state.report run truth.no (Fault (Other "property")) (fun () ->
          Printf.sprintf "%s %s what the pervasive property %s forbids" (Lazy.force text)
            (if writing then "writes" else "reads")
            name)
  in
  List.iter (fun frame -> List.iter (check frame) (Lazy.force checks)) (Basics.take 1 run.stack)

let watch (run : Run_state.t) = if Lazy.force checks != [] then run.on_access <- on_access
