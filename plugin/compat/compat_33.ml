open Cil_types

let on_main = Boot.Main.extend

let configure () =
  Dynamic.Parameter.String.set "-wp-cache" "none";
  (* Otherwise WP takes every array that a string initialises to hold zeros. *)
  Wp.Wp_parameters.Literals.on ();
  (* Alignment is an obligation of ours at each access. Eva's own alarm is also raised for what libc returns. *)
  Kernel.UnalignedPointer.off ();
  (* The kernel knows them only on statements. *)
  List.iter Ast_attributes.remove [ "cold"; "hot" ];
  Ast_attributes.register_list ~ignore:true AttrUnknown [ "cold"; "hot" ];
  Kernel.set_warn_status Kernel.wkey_annot_error Log.Wabort

let source_file path ~cpp ~args = File.NeedCPP (Filepath.of_string path, cpp, args, File.Gnu)
let libc_dir () = Filepath.to_string_abs System_config.Share.libc
let unknown_loc = Fileloc.unknown

let make_loc ~file ~line =
  let start = Filepos.make ~path:(Filepath.of_string file) ~line () in
  (start, start)

let file_of_loc loc =
  let path = Fileloc.path loc in
  if Filepath.is_empty path then "" else Filepath.to_string_abs path

let line_of_loc = Fileloc.line
let offset_of_loc ((start, _) : location) = Filepos.input_offset start
let event_loc (event : Log.event) = Option.map (fun p -> (p, p)) event.evt_source
let event_text = Log.Event.message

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
  match Ast_types.unroll_node typ with
  | TVoid -> Void
  | TInt kind -> Int kind
  | TFloat kind -> Float kind
  | TPtr target -> Ptr target
  | TArray (cell, size) -> Array (cell, size)
  | TFun (result, params, _) -> Fun (result, List.map (fun (_, t, _) -> t) (Cil.argsToList params))
  | TComp comp -> Comp comp
  | TEnum enum -> Enum enum
  | TNamed _ | TBuiltin_va_list -> Opaque

let typedef_of typ = match typ.tnode with TNamed info -> Some info | _ -> None
let pointer_to typ = Cil_const.mk_tptr typ
let int_type = Cil_const.intType
let char_type = Cil_const.charType
let alignment typ = Cil.bytesAlignOf typ
let void_type = Cil_const.voidType
let has_attribute = Ast_attributes.contains
let attribute_parameters = Ast_attributes.find_params
let integer_parameter = function AInt n when Z.fits_int n -> Some (Z.to_int n) | _ -> None
let float_type kind = Cil_const.mk_tfloat kind
let type_attributes = Ast_types.get_attributes
let is_const = Ast_types.has_qualifier "const"
let procedure_type = Cil_const.mk_tfun Cil_const.voidType (Some []) false

let rec literal_text e =
  match e.enode with
  | CastE (typ, inner) when Ast_types.is_ptr typ -> literal_text inner
  | StartOf (Var v, NoOffset) when v.vglob && is_const v.vtype && Ast_info.is_string_literal v -> (
      match Globals.Vars.find v with
      | { init = Some (StrInit (Str text)) } -> Some text
      | _ | (exception Not_found) -> None)
  | _ -> None

let is_string_literal e = Option.is_some (literal_text e)
let c_initializer info = match info.init with Some (CInit init) -> Some init | Some (StrInit _) | None -> None

let map_initializer change info =
  info.init <- Option.map (function CInit init -> CInit (change init) | text -> text) info.init

type callee = Direct of varinfo | Indirect of exp
type call = { result : lval option; callee : callee; args : exp list }

let call_of_instr = function
  | Call (result, Var f, args, _) -> Some { result; callee = Direct f; args }
  | Call (result, Mem pointer, args, _) -> Some { result; callee = Indirect pointer; args }
  | Local_init (v, ConsInit (f, args, _), _) -> Some { result = Some (Cil.var v); callee = Direct f; args }
  | _ -> None

let make_call ~loc result f args = Call (result, Var f, args, loc)
let cast_operand t = match t.term_node with TCast (_, _, t) -> Some t | _ -> None
let term_conditional t = match t.term_node with Tif (c, a, b) -> Some (c, a, b) | _ -> None
let predicate_conditional p = match p.pred_content with Pif (c, a, b) -> Some (c, a, b) | _ -> None
let nested_annotations = function Daxiomatic (_, inner, _, _) | Dmodule (_, inner, _, _, _) -> inner | _ -> []
let written_spec kf = try Annotations.funspec kf with Annotations.No_funspec _ -> Cil.empty_funspec ()
let invent_assigns kf = Populate_spec.populate_funspec kf [ `Assigns ]
let lval_of_term t = Logic_to_c.term_to_lval t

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
      let is_loop () = in_loop
      let anonCompFieldName = Cabs2cil.anonCompFieldName
      let conditionalConversion = Cabs2cil.logicConditionalConversion
      let find_macro _ = raise Not_found
      let find_var ?label name = find_var label name
      let find_enum_tag = Globals.Types.find_enum_tag
      let find_type = Globals.Types.find_type
      let find_comp_field comp name = Field (Cil.getCompField comp name, NoOffset)
      let find_label = find_label
      let error _ format = Format.kasprintf (fun text -> raise (Ill_typed text)) format

      let integral_cast typ t =
        error t.term_loc "%a is an integer, but %a is expected" Printer.pp_term t Printer.pp_typ typ

      let on_error f rollback x =
        try f x
        with Ill_typed text as failure ->
          rollback (unknown_loc, text);
          raise failure
    end)
  in
  { term = T.term; predicate = T.predicate; code_annot = T.code_annot; funspec = T.funspec; global = T.annot }

let guard_flags () =
  {
    (RteGen.Flags.default ()) with
    initialized = Kernel_function.Set.empty;
    pointer_call = false;
    pointer_alignment = false;
  }

let why3_prover name =
  match Wp.Prover.parse name with Some prover -> prover | None -> failwith ("Why3 does not know the prover " ^ name)

let submit_to_why3 goal ~prover = Wp.ProverTask.prove goal (why3_prover prover)
let load_driver = Why3.Driver.load_driver_for_prover

let driver_file main (prover : Why3.Whyconf.config_prover) =
  let name = snd prover.driver in
  if Filename.is_relative name then Printf.sprintf "%s/drivers/%s.drv" (Why3.Whyconf.datadir main) name else name

let with_driver (prover : Why3.Whyconf.config_prover) file = { prover with driver = (None, file) }
