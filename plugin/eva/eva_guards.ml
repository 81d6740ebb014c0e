open Cil_types

(* Only a local or an allocated block can end. Eva takes a statement's guards in order, and each needs those before. *)
let guard_lifetimes kf ~through_pointer stmt =
  let can_end (target : Points_to.target) =
    match target.root with
    | Variable v -> not v.vglob
    | Allocated _ | Outside None -> true
    | Outside _ | Literal _ | Address -> false
  in
  let guard : Operation.t -> unit = function
    | Load_pointer ({ enode = Lval lval; _ } as e)
      when (match lval with Var _, NoOffset -> false | _ -> true) = through_pointer
        && List.exists can_end (Points_to.of_exp Bytewise kf e) ->
      ignore (Alarms.register Guards.emitter ~kf (Kstmt stmt) (Dangling lval))
    | _ -> ()
  in
  List.iter guard (Operation.of_stmt stmt)

let add kf =
  List.iter (guard_lifetimes kf ~through_pointer:false) (Funcs.statements kf);
  Guards.add_with
    { (Compat.guard_flags ()) with initialized = Kernel_function.Set.singleton kf; pointer_call = true }
    kf;
  List.iter (guard_lifetimes kf ~through_pointer:true) (Funcs.statements kf)

type twin = { alarm : Clause.fact; predicate : string option }

let add_twin kf ~copies { alarm; predicate } =
  let add stmt p = Clause.assert_as ~kind:Guard ~text:alarm.text ?alarm:alarm.alarm Check kf stmt p in
  match (Option.bind alarm.stmt_id (Stmts.find kf), predicate) with
  | Some stmt, Some text -> (
      match Acsl_parse.printed_predicate kf stmt text with
      | exception Refusal.Refused _ -> ()
      | p ->
        (* It arose at the statement, or at one that stands for it and names all that it speaks of. *)
        let named = Walk.logic_variables (Walk.predicate p) in
        let could_be at =
          Stmts.id at = alarm.stmt_id && List.for_all (fun v -> List.memq v (Walk.variables (Walk.own at))) named
        in
        let places =
          match List.filter could_be copies with [] -> [ stmt ] | those -> List.filter could_be [ stmt ] @ those
        in
        List.iter (fun at -> add at p) places)
  | _ -> ()

let withhold_ranges kf =
  let has_part t =
    List.exists (fun (target : Points_to.target) -> Option.is_some target.part) (Points_to.of_term Bytewise kf t)
  in
  let is_doubtful p =
    Footprint.mentions_validity p
    && List.exists has_part (List.filter Pointer_terms.is_pointer (Walk.terms (Walk.predicate p)))
  in
  let withheld _ _ p = if p.tp_kind = Assert && is_doubtful p.tp_statement then { p with tp_kind = Check } else p in
  Restatement.map_body withheld kf
