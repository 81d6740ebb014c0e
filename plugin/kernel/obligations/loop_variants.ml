open Cil_types

let is_current = function BuiltinLabel (Here | LoopCurrent) -> true | _ -> false

(* A count of the turns tells the two states apart. *)
let with_count kf witness loop body variant =
  let turns = Witness.declare witness ~typ:Compat.int_type "turns" and loc = Stmts.loc loop in
  let start = Stmts.fresh ~like:loop (Instr (Skip loc)) and head = Wp.Clabels.(to_logic (loop_current loop)) in
  body.bstmts <- start :: body.bstmts;
  Stmts.rebuild_cfg kf;
  Witness.set witness (Some start) turns (Cil.new_exp ~loc (BinOp (PlusA, Cil.evar turns, Cil.one ~loc, turns.vtype)));
  let at_head t =
    Logic_const.tat (Cil.visitCilTerm (Walk.rewriter ~label:(fun it -> if is_current it then head else it) ()) t, head)
  and count = Pointer_terms.of_variable turns in
  Acsl_parse.of_integers "x == 0 ? y : z"
    [ Acsl_parse.of_integers "x - y" [ count; at_head count ]; at_head variant; variant ]

let restate kf =
  let witness = Witness.start kf in
  let of_annotation (loop, annotation) =
    match (annotation.annot_content, loop.skind) with
    | AVariant (variant, None), Loop (_, body, _, _, _) when List.exists is_current (Walk.labels (Walk.term variant)) ->
      Restatement.annotation kf loop annotation (AVariant (with_count kf witness loop body variant, None))
    | _ -> ()
  in
  List.iter of_annotation (Funcs.code_annotations kf);
  Witness.install witness
