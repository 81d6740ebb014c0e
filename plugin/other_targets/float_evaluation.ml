open Cil_types

let is_float e = match Compat.shape (Cil.typeOf e) with Float _ -> true | _ -> false

(* A compiler contracts across statements, through memory and after inlining, so products are followed through the
   whole program. A function stands for its result. *)
type holder = Variable of int | Memory

let holder = function
  | Var v, NoOffset when not v.vaddrof -> (
      match Compat.shape v.vtype with
      | Fun _ -> Variable v.vid
      | Float _ when not v.vglob -> Variable v.vid
      | _ -> Memory)
  | _ -> Memory

let is_volatile lval = Layout.is_volatile (Cil.typeOfLval lval)

(* A division is compiled as a product if its divisor turns out to be a power of two. *)
let rec may_be_product holders e =
  match e.enode with
  | BinOp ((Mult | Div), _, _, _) -> is_float e
  | UnOp (Neg, inner, _) | CastE (_, inner) -> is_float e && may_be_product holders inner
  | Lval lval -> (not (is_volatile lval)) && List.mem (holder lval) holders
  | _ -> false

(* The places into which the statement may put a product. *)
let receivers holders kf stmt =
  let flow lval e = if may_be_product holders e && not (is_volatile lval) then [ holder lval ] else [] in
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Set (lval, e, _)), _ -> flow lval e
  | Instr (Local_init (v, AssignInit init, _)), _ -> List.concat_map (flow (Cil.var v)) (Walk.initial_values init)
  | Return (Some e, _), _ when may_be_product holders e -> [ holder (Cil.var (Kernel_function.get_vi kf)) ]
  | _, Some { result; callee; args } ->
    let returned, formals =
      match callee with
      | Direct f when not f.vaddrof -> (holder (Cil.var f), Kernel_function.get_formals (Globals.Functions.get f))
      | Direct _ | Indirect _ -> (Memory, [])
    in
    let passed rank e =
      match List.nth_opt formals rank with
      | Some formal -> flow (Cil.var formal) e
      | None -> if may_be_product holders e then [ Memory ] else []
    in
    List.concat (List.mapi passed args)
    @ if List.mem returned holders then List.map holder (Option.to_list result) else []
  | _ -> []

let holders_of_products () =
  let rec grow holders =
    let of_function kf =
      let is_pointed_to = (Kernel_function.get_vi kf).vaddrof && List.mem Memory holders in
      List.concat_map (receivers holders kf) (Funcs.statements kf)
      @ if is_pointed_to then List.map (fun v -> holder (Cil.var v)) (Kernel_function.get_formals kf) else []
    in
    let more = List.sort_uniq compare (holders @ List.concat_map of_function (Funcs.user_code ())) in
    if more = holders then holders else grow more
  in
  grow []

let may_be_contracted holders e =
  match e.enode with
  | BinOp ((PlusA | MinusA), a, b, _) when is_float e -> List.exists (may_be_product (Lazy.force holders)) [ a; b ]
  | _ -> false

(* Whether the format can change the value. Every format holds the integers below 2^24. *)
let is_rounded e =
  let is_small value = Float.is_integer value && Float.abs value < 16777216. in
  is_float e
  &&
  match e.enode with
  | Const (CReal (value, _, _)) -> not (is_small value)
  | CastE (_, inner) -> (
      match Cil.constFoldToInt inner with
      | Some n when not (is_float inner) -> not (is_small (Z.to_float n))
      | _ -> true)
  | BinOp _ -> true
  | _ -> false

let is_narrow_double e =
  match Compat.shape (Cil.typeOf e) with
  | Float (FDouble | FLongDouble) -> Cil.bitsSizeOf (Cil.typeOf e) < 64
  | _ -> false

let findings scope =
  let holders = lazy (holders_of_products ()) in
  let rules : (bool * _ * C_wording.construct) list =
    [
      (Build_traits.has Contracts, may_be_contracted holders, Contraction);
      (Build_traits.has Excess_precision, is_rounded, Excess_precision);
      (Cil.bitsSizeOf (Compat.float_type FDouble) < 64, is_narrow_double, Narrow_double);
    ]
  in
  let of_rule kf (applies, test, construct) =
    let pieces () = Walk.body kf :: List.map Uses.initialiser (Uses.of_function_alone kf).variables in
    let refuse e = C_refusals.of_function kf e.eloc (Show.exp e) construct in
    if applies then Option.map refuse (List.find_opt test (Walk.evaluated (Walk.all (pieces ())))) else None
  in
  List.concat_map (fun kf -> List.filter_map (of_rule kf) rules)
    (List.filter (fun kf -> Funcs.is_user_code kf && not (Funcs.is_generated kf)) scope)
