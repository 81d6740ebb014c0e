open Cil_types

let emitter = Emitter.create "ast-utils guards" [ Emitter.Alarm; Emitter.Code_annot ] ~correctness:[] ~tuning:[]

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

(* Frama-C guards a float's conversion only where the integer type is spelled out: not [uint8_t], nor an enumeration. *)
let guard_conversions kf stmt =
  let guard operand kind typ =
    let least, most = Scalars.limits kind ~width:(Cil.bitsSizeOfBitfield typ) in
    let register (limit, side) = Alarms.register emitter ~kf (Kstmt stmt) (Float_to_int (operand, limit, side)) in
    ignore (List.map register [ (most, Alarms.Upper_bound); (least, Lower_bound) ])
  in
  let of_cast e =
    match e.enode with
    | CastE (typ, operand) -> (
        match (Compat.shape (Cil.typeOf operand), Compat.shape typ) with
        | Float _, Enum { ekind; _ } -> guard operand ekind typ
        | Float _, Int kind when kind <> IBool && Option.is_some (Compat.typedef_of typ) -> guard operand kind typ
        | _ -> ())
    | _ -> ()
  in
  List.iter of_cast (Stmts.evaluated stmt)

let add kf =
  RteGen.Visit.annotate ~flags:(Compat.guard_flags ()) kf;
  List.iter (fun guard -> List.iter (guard kf) (Funcs.statements kf)) [ guard_remainders; guard_conversions ]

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
