open Cil_types
module Vars = Cil_datatype.Varinfo.Set

let emitter = Emitter.create "ast-utils guards" [ Emitter.Alarm; Emitter.Code_annot ] ~correctness:[] ~tuning:[]
let is_own v = (not v.vglob) && not v.vformal

(* Whether the value may be an address in the function's own storage. *)
let points_to_own holders e =
  let is_address e =
    match e.enode with
    | AddrOf (Var v, _) | StartOf (Var v, _) -> is_own v || Vars.mem v holders
    | Lval (Var v, _) -> Vars.mem v holders
    | _ -> false
  in
  List.exists is_address (Walk.expressions (Walk.exp e))

let rec may_hold_address typ =
  match Compat.shape typ with
  | Ptr _ -> true
  | Array (cell, _) -> may_hold_address cell
  | Comp comp -> List.exists (fun f -> may_hold_address f.ftype) (Option.value comp.cfields ~default:[])
  | _ -> false

(* The variables that may come to hold such an address, in any order of statements. *)
let holders kf =
  let flows stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | _, Some { result = Some (Var v, _); args; _ } -> [ (v, args) ]
    | Instr (Set ((Var v, _), e, _)), _ -> [ (v, [ e ]) ]
    | Instr (Local_init (v, AssignInit init, _)), _ -> [ (v, Walk.initial_values init) ]
    | _ -> []
  in
  let flows = List.filter (fun (v, _) -> may_hold_address v.vtype) (List.concat_map flows (Funcs.statements kf)) in
  let rec grow known =
    let step known (v, values) = if List.exists (points_to_own known) values then Vars.add v known else known in
    let more = List.fold_left step known flows in
    if Vars.equal more known then known else grow more
  in
  grow Vars.empty

(* No call can change where the lvalue is. *)
let has_fixed_address (host, offset) =
  let rec is_fixed e =
    match e.enode with
    | Const _ -> true
    | Lval (Var v, NoOffset) -> not (v.vglob || v.vaddrof)
    | CastE (_, e) | UnOp (_, e, _) -> is_fixed e
    | BinOp (_, a, b, _) -> is_fixed a && is_fixed b
    | _ -> false
  in
  let rec in_offset = function
    | NoOffset -> true
    | Field (_, rest) -> in_offset rest
    | Index (i, rest) -> is_fixed i && in_offset rest
  in
  in_offset offset && match host with Var _ -> true | Mem address -> is_fixed address

let speaks_of_initialisation kf =
  let is_about_it p = match p.pred_content with Pinitialized _ -> true | _ -> false in
  List.exists is_about_it (Walk.predicates (fun visitor -> Uses.visit_function visitor kf))

let is_own_memory holders = function Var v, _ -> is_own v | Mem address, _ -> points_to_own holders address
let is_structure lval = match Compat.shape (Cil.typeOfLval lval) with Comp _ -> true | _ -> false

(* Every member of a result or of an argument is taken to be initialised, and Frama-C has no guard on a copy of a
   structure. *)
let guard_passed_structures holders kf stmt =
  let is_result = function Var v, NoOffset -> v.vname = "__retres" | _ -> false in
  let guard source =
    if is_structure source && is_own_memory holders source && not (is_result source) then
      List.iter
        (fun part -> ignore (Alarms.register emitter ~kf (Kstmt stmt) (Alarms.Uninitialized part)))
        (Out_parameters.scalar_parts source)
  in
  match stmt.skind with
  | Instr (Set (target, { enode = Lval source; _ }, _)) when is_result target -> guard source
  | Return (Some { enode = Lval source; _ }, _) -> guard source
  | _ ->
    Option.iter
      (fun (call : Compat.call) ->
         List.iter (fun e -> match e.enode with Lval source -> guard source | _ -> ()) call.args)
      (Calls.of_stmt stmt)

(* What a call returns or always writes, and a structure copied from the caller's memory, is initialised, and WP does
   not see it. So [x = (T) x] follows; without the cast it would copy the lack of initialisation too. *)
let show_results_initialised holders kf =
  let target stmt =
    let is_given source = is_structure source && not (is_own_memory holders source) in
    match (stmt.skind, Calls.of_stmt stmt) with
    | _, Some { result; _ } -> result
    | Instr (Set (((Var _, _) as lval), { enode = Lval source; _ }, _)), _ when is_given source -> Some lval
    | Instr (Local_init (v, AssignInit (SingleInit { enode = Lval source; _ }), _)), _ when is_given source ->
      Some (Cil.var v)
    | _ -> None
  in
  let is_steady ((host, _) as lval) =
    has_fixed_address lval && (match host with Var v -> is_own v | Mem _ -> true) && not (Cil.isVolatileLval lval)
  in
  let after stmt =
    let again part =
      let loc = Stmts.loc stmt in
      let value = Cil.new_exp ~loc (CastE (Cil.typeOfLval part, Cil.new_exp ~loc (Lval part))) in
      let fresh = Cil.mkStmtOneInstr ~ghost:stmt.ghost ~valid_sid:true (Set (part, value, loc)) in
      Stmts.alias fresh ~like:stmt;
      fresh
    in
    let parts =
      List.concat_map Out_parameters.scalar_parts (Option.to_list (target stmt)) @ Out_parameters.written_by stmt
    in
    List.map again (List.filter is_steady parts)
  in
  Stmts.insert_after kf after

(* The least integer modulo -1 traps as their quotient does, and Frama-C 25 has no guard for it.
   Where signed overflow wraps, the quotient still traps and has none either. *)
let guard_remainders kf stmt =
  let is_guarded quotient annotation =
    match Alarms.find annotation with
    | Some (Alarms.Overflow (_, e, _, _)) -> Show.exp e = Show.exp quotient
    | _ -> false
  in
  let may_be n e = Option.fold ~none:true ~some:(Z.equal n) (Cil.constFoldToInt e) in
  let guard e =
    match (e.enode, Compat.shape (Cil.typeOf e)) with
    | BinOp (((Mod | Div) as op), a, b, typ), Int kind
      when Cil.isSigned kind && (op = Mod || not (Kernel.SignedOverflow.get ())) ->
      let quotient = Cil.new_exp ~loc:e.eloc (BinOp (Div, a, b, typ))
      and most = Cil.max_signed_number (Cil.bitsSizeOfInt kind) in
      if
        may_be Z.minus_one b
        && may_be (Z.lognot most) a
        && not (List.exists (is_guarded quotient) (Annotations.code_annot stmt))
      then ignore (Alarms.register emitter ~kf (Kstmt stmt) (Alarms.Overflow (Signed, quotient, most, Upper_bound)))
    | _ -> ()
  in
  List.iter guard (Stmts.evaluated stmt)

let add kf =
  let holders = holders kf in
  RteGen.Visit.annotate ~flags:(Compat.guard_flags kf) kf;
  List.iter (guard_remainders kf) (Funcs.statements kf);
  List.iter (guard_passed_structures holders kf) (Funcs.statements kf);
  let reads_callers_memory annotation =
    match Alarms.find annotation with
    | Some (Alarms.Uninitialized lval) -> not (is_own_memory holders lval)
    | _ -> false
  in
  let drop (stmt, annotation) =
    if reads_callers_memory annotation then
      Annotations.remove_code_annot (Annotations.emitter_of_code_annot annotation stmt) ~kf stmt annotation
  in
  List.iter drop (Funcs.code_annotations kf);
  if speaks_of_initialisation kf then show_results_initialised holders kf

type twin = { alarm : Clause.fact; predicate : string option }

let add_twin kf { alarm; predicate } =
  match (Option.bind alarm.stmt_id (Stmts.find kf), predicate) with
  | Some stmt, Some text -> (
      match Acsl_parse.predicate kf stmt text with
      | exception Refusal.Refused _ -> ()
      | p ->
        let annotation = Logic_const.new_code_annotation (AAssert ([], { tp_kind = Check; tp_statement = p })) in
        let as_alarm (clause : Clause.t) =
          { clause with kind = Guard; text = alarm.text; alarm = alarm.alarm; loc = Stmts.loc stmt }
        in
        Clause.redescribe (Annotation annotation) as_alarm;
        Annotations.add_code_annot Clause.emitter ~kf stmt annotation)
  | _ -> ()
