open Cil_types

let kind_of e = match Compat.shape (Cil.typeOf e) with Int kind | Enum { ekind = kind; _ } -> Some kind | _ -> None

(* WP's signed arithmetic is that of the integers. A compiler wraps a constant that overflows, as folding does. *)
let wrapped e =
  let exact =
    match e.enode with
    | UnOp (Neg, a, _) -> Option.map Z.neg (Cil.constFoldToInt a)
    | BinOp (op, a, b, _) -> (
        match (op, Cil.constFoldToInt a, Cil.constFoldToInt b) with
        | PlusA, Some a, Some b -> Some (Z.add a b)
        | MinusA, Some a, Some b -> Some (Z.sub a b)
        | Mult, Some a, Some b -> Some (Z.mul a b)
        | Div, Some a, Some b when Z.sign b <> 0 -> Some (Z.div a b)
        | Shiftlt, Some a, Some b when Z.sign b >= 0 && Z.leq b (Z.of_int 128) -> Some (Z.shift_left a (Z.to_int b))
        | _ -> None)
    | _ -> None
  in
  match (kind_of e, exact) with
  | Some kind, Some n when Cil.isSigned kind && not (Cil.fitsInInt kind n) -> Cil.kinteger64 ~loc:e.eloc ~kind n
  | _ -> e

let wrapper = Walk.bottom_up ~exp:wrapped ()

let convert_label value = function
  | Case (label, loc) as unchanged -> (
      let label = Cil.visitCilExpr wrapper label in
      match (kind_of value, Cil.constFoldToInt label) with
      | Some kind, Some n when not (Cil.fitsInInt kind n) -> Case (Cil.kinteger64 ~loc ~kind n, loc)
      | Some _, Some _ -> Case (label, loc)
      | _ -> unchanged)
  | other -> other

let zero_like e =
  match Compat.shape (Cil.typeOf e) with
  | Float kind -> Some (Cil.kfloat ~loc:e.eloc kind 0.)
  | Ptr _ -> Some (Cil.mkCast ~newt:(Cil.typeOf e) (Cil.zero ~loc:e.eloc))
  | _ -> None

let compared op e ~otherwise =
  Option.fold ~none:otherwise
    ~some:(fun zero -> Cil.new_exp ~loc:e.eloc (BinOp (op, e, zero, Compat.int_type)))
    (zero_like e)

(* WP cannot compare a pointer or a float with the integer 0, which is how their truth is written. *)
let with_typed_zero e =
  match e.enode with
  | UnOp (LNot, operand, _) -> compared Eq operand ~otherwise:e
  | BinOp (((Eq | Ne) as op), operand, zero, _) when Option.is_some (kind_of zero) && Cil.isZero zero ->
    compared op operand ~otherwise:e
  | _ -> e

(* RTE's guard on [-(a < b)] would take a truth value for an integer, which WP cannot export. *)
let without_negated_test e =
  match e.enode with
  | UnOp (Neg, ({ enode = UnOp (LNot, _, _) | BinOp ((Lt | Gt | Le | Ge | Eq | Ne), _, _, _); _ } as test), typ) ->
    Cil.new_exp ~loc:e.eloc (BinOp (MinusA, Cil.zero ~loc:e.eloc, test, typ))
  | _ -> e

let is_float e = match Compat.shape (Cil.typeOf e) with Float _ -> true | _ -> false

(* In a test, it does understand a pointer. *)
let rec in_test visitor e =
  match e.enode with
  | UnOp (LNot, operand, typ) -> { e with enode = UnOp (LNot, in_test visitor operand, typ) }
  | _ ->
    let e = Cil.visitCilExpr visitor e in
    if is_float e then compared Ne e ~otherwise:e else e

let repairer =
  object (self)
    inherit Cil.nopCilVisitor
    val mutable test = None

    method! vexpr e =
      match test with
      | Some whole when whole == e ->
        test <- None;
        Cil.ChangeTo (in_test (self :> Cil.cilVisitor) e)
      | _ -> Cil.DoChildrenPost (fun e -> without_negated_test (with_typed_zero (C_enumerators.uncast e)))

    method! vstmt stmt =
      (match stmt.skind with
       | If (condition, _, _, _) -> test <- Some condition
       | Switch (value, _, cases, _) ->
         List.iter (fun case -> case.labels <- List.map (convert_label value) case.labels) cases
       | _ -> ());
      Cil.DoChildren
  end

let file file =
  Literal_compat.spell_out file;
  List.iter (function GEnumTag (enum, _) -> C_enumerators.retype enum | _ -> ()) file.globals;
  let repair = function
    | GFun (definition, loc) when not (Place.in_libc loc) ->
      definition.sbody <- Cil.visitCilBlock repairer definition.sbody
    | GVar (v, info, loc) when not (Place.in_libc loc) ->
      let visit visitor = Cil.visitCilInit visitor v NoOffset in
      Compat.map_initializer (fun init -> visit wrapper (visit repairer init)) info
    | _ -> ()
  in
  List.iter repair file.globals
