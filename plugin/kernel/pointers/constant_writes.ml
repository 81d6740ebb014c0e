open Cil_types
open Logic_const
module Terms = Pointer_terms

let is_writable flow t =
  let constant (fact : Pointer_flow.fact) = match fact.origin with Constant v -> Some v | _ -> None in
  let constants =
    List.sort_uniq Cil_datatype.Varinfo.compare (List.filter_map constant (Pointer_flow.facts flow t))
  in
  pands (List.map (fun v -> pnot (Terms.in_variable v (Terms.uncast t))) constants)

let add kf flow =
  let in_stmt stmt =
    let guard text = Terms.guard kf stmt ~alarm:"const_write" ~text in
    let direct = function
      | (Mem pointer, _), _ ->
        guard (Show.exp pointer ^ " does not point to a constant") (is_writable flow (Terms.of_exp pointer))
      | (Var _, _), _ -> ()
    in
    let claim (access : Footprint.access) t =
      match access with
      | Read -> None
      | Write -> ( match Terms.each t (is_writable flow) with p when Footprint.is_empty p -> None | p -> Some p)
    in
    (* A callee that writes nothing may still ask for [\valid]. *)
    let may_write = match Pointer_flow.frame stmt with Some [] -> false | _ -> true in
    List.iter direct (Pointer_flow.writes stmt);
    if may_write then guard "the callee is given no constant to write" (Footprint.at_call stmt claim)
  in
  List.iter in_stmt (Funcs.statements kf)
