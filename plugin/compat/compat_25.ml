open Cil_types

let on_main = Db.Main.extend
let configure () = Kernel.set_warn_status Kernel.wkey_annot_error Log.Wabort
let source_file path ~cpp ~args = File.NeedCPP (Filepath.Normalized.of_string path, cpp, args, File.Gnu)
let libc_dir () = (Fc_config.framac_libc :> string)
let unknown_loc = Cil_datatype.Location.unknown

let make_loc ~file ~line =
  let start = { (fst unknown_loc) with pos_path = Filepath.Normalized.of_string file; pos_lnum = line } in
  (start, start)

let file_of_loc ((start, _) : location) =
  if Filepath.Normalized.is_empty start.pos_path then "" else (start.pos_path :> string)

let line_of_loc ((start, _) : location) = start.pos_lnum
let offset_of_loc ((start, _) : location) = start.pos_cnum
let event_loc (event : Log.event) = Option.map (fun p -> (p, p)) event.evt_source
let event_text (event : Log.event) = event.evt_message

type shape =
  | Void
  | Int of ikind
  | Float of fkind
  | Ptr of typ
  | Array of typ * exp option
  | Fun of typ * typ list
  | Comp of compinfo
  | Enum of enuminfo
  | Opaque

let shape typ =
  match Cil.unrollType typ with
  | TVoid _ -> Void
  | TInt (kind, _) -> Int kind
  | TFloat (kind, _) -> Float kind
  | TPtr (target, _) -> Ptr target
  | TArray (cell, size, _) -> Array (cell, size)
  | TFun (result, params, _, _) -> Fun (result, List.map (fun (_, t, _) -> t) (Cil.argsToList params))
  | TComp (comp, _) -> Comp comp
  | TEnum (enum, _) -> Enum enum
  | TNamed _ | TBuiltin_va_list _ -> Opaque

let typedef_of = function TNamed (info, _) -> Some info | _ -> None
let pointer_to typ = TPtr (typ, [])
let int_type = Cil.intType
let char_type = Cil.charType
let alignment = Cil.bytesAlignOf
let void_type = Cil.voidType
let has_attribute = Cil.hasAttribute
let attribute_parameters = Cil.findAttribute
let integer_parameter = function AInt n when Z.fits_int n -> Some (Z.to_int n) | _ -> None
let float_type kind = TFloat (kind, [])
let type_attributes = Cil.typeAttrs
let is_const = Cil.typeHasQualifier "const"
let procedure_type = TFun (Cil.voidType, Some [], false, [])

let rec literal_text e =
  match e.enode with
  | CastE (typ, inner) when Cil.isPointerType typ -> literal_text inner
  | Const (CStr text) -> Some text
  | _ -> None

let is_string_literal e = Option.is_some (literal_text e)
let c_initializer info = info.init
let map_initializer change info = info.init <- Option.map change info.init

type callee = Direct of varinfo | Indirect of exp
type call = { result : lval option; callee : callee; args : exp list }

let call_of_instr = function
  | Call (result, { enode = Lval (Var f, NoOffset); _ }, args, _) -> Some { result; callee = Direct f; args }
  | Call (result, { enode = Lval (Mem pointer, _); _ }, args, _) | Call (result, pointer, args, _) ->
    Some { result; callee = Indirect pointer; args }
  | Local_init (v, ConsInit (f, args, _), _) -> Some { result = Some (Cil.var v); callee = Direct f; args }
  | _ -> None

let make_call ~loc result f args = Call (result, Cil.evar ~loc f, args, loc)
let cast_operand t = match t.term_node with TCastE (_, t) | TLogic_coerce (_, t) -> Some t | _ -> None

let rec holds t =
  let relation op a b = Logic_const.prel (op, a, b) in
  match t.term_node with
  | TBinOp (Lt, a, b) -> relation Rlt a b
  | TBinOp (Gt, a, b) -> relation Rgt a b
  | TBinOp (Le, a, b) -> relation Rle a b
  | TBinOp (Ge, a, b) -> relation Rge a b
  | TBinOp (Eq, a, b) -> relation Req a b
  | TBinOp (Ne, a, b) -> relation Rneq a b
  | TBinOp (LAnd, a, b) -> Logic_const.pand (holds a, holds b)
  | TBinOp (LOr, a, b) -> Logic_const.por (holds a, holds b)
  | TUnOp (LNot, a) -> Logic_const.pnot (holds a)
  | _ -> Logic_const.pif (t, Logic_const.ptrue, Logic_const.pfalse)

let term_conditional t = match t.term_node with Tif (c, a, b) -> Some (holds c, a, b) | _ -> None

let predicate_conditional p =
  match p.pred_content with
  | Pif (_, { pred_content = Ptrue; _ }, { pred_content = Pfalse; _ }) -> None
  | Pif (c, a, b) -> Some (holds c, a, b)
  | _ -> None

let nested_annotations = function Daxiomatic (_, inner, _, _) -> inner | _ -> []

let written_spec kf =
  try Annotations.funspec ~populate:false kf with Annotations.No_funspec _ -> Cil.empty_funspec ()

let invent_assigns kf = ignore (Annotations.funspec ~populate:true kf)
let lval_of_term t = !Db.Properties.Interp.term_to_lval ~result:None t

type typer = {
  term : Logic_typing.Lenv.t -> Logic_ptree.lexpr -> term;
  predicate : Logic_typing.Lenv.t -> Logic_ptree.lexpr -> predicate;
  code_annot : location -> string list -> logic_type -> Logic_ptree.code_annot -> code_annotation;
  funspec : string list -> varinfo -> varinfo list option -> typ -> Logic_ptree.spec -> funspec;
  global : Logic_ptree.decl -> global_annotation option;
}

exception Ill_typed of string

let typer ~in_loop ~find_var ~find_label =
  let module T = Logic_typing.Make (struct
      include Logic_env

      let is_loop () = in_loop
      let anonCompFieldName = Cabs2cil.anonCompFieldName
      let conditionalConversion = Cabs2cil.logicConditionalConversion
      let find_macro _ = raise Not_found
      let find_var ?label name = find_var label name
      let find_enum_tag = Globals.Types.find_enum_tag
      let find_type = Globals.Types.find_type
      let find_comp_field comp name = Field (Cil.getCompField comp name, NoOffset)
      let find_label = find_label
      let add_logic_function = add_logic_function_gen Logic_utils.is_same_logic_profile
      let remove_logic_info = remove_logic_info_gen Logic_utils.is_same_logic_profile
      let error _ format = Pretty_utils.ksfprintf (fun text -> raise (Ill_typed text)) format

      let integral_cast typ t =
        error t.term_loc "%a is an integer, but %a is expected" Printer.pp_term t Printer.pp_typ typ

      let on_error f rollback x =
        try f x
        with Ill_typed text as failure ->
          rollback (unknown_loc, text);
          raise failure
    end)
  in
  let global decl = Some (T.annot decl) in
  { term = T.term; predicate = T.predicate; code_annot = T.code_annot; funspec = T.funspec; global }

let guard_flags () =
  { (RteGen.Flags.default ()) with initialized = Kernel_function.Set.empty; pointer_call = false }

let why3_prover name =
  match Wp.VCS.parse_prover name with
  | Some prover -> prover
  | None -> failwith ("Why3 does not know the prover " ^ name)

let submit_to_why3 goal ~prover = Wp.Prover.prove goal (why3_prover prover)
let load_driver = Why3.Whyconf.load_driver

let driver_file main (prover : Why3.Whyconf.config_prover) =
  if Filename.is_relative prover.driver then
    Printf.sprintf "%s/drivers/%s.drv" (Why3.Whyconf.datadir main) prover.driver
  else prover.driver

let with_driver (prover : Why3.Whyconf.config_prover) driver = { prover with driver }
