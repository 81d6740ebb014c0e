open Cil_types

type t = { behavior : string; kind : Clause_kind.t; text : string; loc : location; claim : predicate }

let add_to_contract kf { behavior; kind; text; loc; claim } =
  let predicate = Logic_const.new_predicate ~kind:Check claim in
  Clause.redescribe (Predicate predicate) (fun clause -> { clause with kind; text; loc; label = None });
  Annotations.add_ensures Clause.emitter kf ~behavior [ (Normal, predicate) ]

let add_unknown_call kf stmt =
  match Calls.of_stmt stmt with
  | Some { callee = Indirect _; _ } ->
    Clause.assert_as ~kind:Unknown_call ~text:(Stmts.head stmt) Check kf stmt Logic_const.pfalse
  | _ -> ()

let add ~propose kf =
  let is_harmless probe = List.mem probe.kind [ Premise; Few_results; Unique_result ] in
  let proposed = List.filter is_harmless (propose kf) in
  let text = Show.prototype (Kernel_function.get_vi kf) and behavior = Cil.default_behavior_name in
  List.iter (add_unknown_call kf) (Funcs.statements kf);
  if not (Funcs.never_returns kf) then
    add_to_contract kf { behavior; kind = Returns; text; loc = Funcs.loc kf; claim = Logic_const.pfalse };
  List.iter (add_to_contract kf) proposed
