open Cil_types

let is_keyword = Logic_env.is_extension
let register_global name typer ~printer = Acsl_extension.register_global name typer ~printer false
let register_logic_builtin info = Logic_env.Builtins.extend (fun () -> Logic_builtin.add info)
let integer_type kind = TInt (kind, [])
let array_type cell length = TArray (cell, Some (Cil.integer ~loc:Compat.unknown_loc length), [])

let function_type result params =
  TFun (result, Some (List.mapi (fun i typ -> ("x" ^ string_of_int i, typ, [])) params), false, [])

let register_eva_builtin name step =
  Eva.Builtins.register_builtin name NoCacheCallers (fun state args ->
      Full { c_values = [ step state (List.map snd args) ]; c_clobbered = Base.SetLattice.bottom; c_from = None })

let cell array index =
  Locations.loc_of_typoffset (Base.of_varinfo array) array.vtype
    (Index (Cil.integer ~loc:Compat.unknown_loc index, NoOffset))

let read_cell state array index = Cvalue.Model.find state (cell array index)
let write_cell ~exact state array index value = Cvalue.Model.add_binding ~exact state (cell array index) value
let run_plugins () = Db.Main.apply ()
let set_file_option name path = Dynamic.Parameter.Filepath.set name (Filepath.Normalized.of_string path)

let keep_logic_builtins () =
  let restore (info : builtin_logic_info) () =
    if not (Logic_env.is_builtin_logic_function info.bl_name) then Logic_builtin.add info
  in
  Logic_env.iter_builtin_logic_function (fun info -> Logic_env.Builtins.extend (restore info))
