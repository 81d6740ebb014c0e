open Libc_entry

let sprintf = Printf.sprintf
let is_open f = sprintf {|requires valid_stream: IS_STANDARD_%s || \valid(%s)|} f f
let state f = f ^ "->__fc_FILE_data"
let advances f = sprintf {|assigns %s \from %s|} (state f) (state f)
let uses f = [ advances f; result_from (state f) ]
let on_stream = is_open "stream" :: uses "stream"
let character = {|ensures -1 <= \result <= 255|}
let echoes = {|ensures \result == -1 || \result == (unsigned char)c|}
let status = {|ensures \result == 0 || \result == -1|}
let own = own ~errno:true
let block p = sprintf "(char *)%s + (0 .. size * count - 1)" p

let entries =
  List.concat
    [
      own "fopen" "path mode"
        [
          string "path";
          string "mode";
          {|allocates \result|};
          {|assigns \result \from ADDRESS_OF_fopen, indirect:path[0 ..], indirect:mode[0 ..]|};
          {|ensures \result == \null || \valid(\result)|};
          {|ensures \result == \null || \fresh(\result, sizeof(*\result))|};
        ];
      own "fclose" "stream" [ {|requires valid_stream: \valid(stream)|}; "frees stream"; result_from ""; status ];
      own "fflush" "stream"
        [
          {|requires valid_stream: stream == \null || IS_STANDARD_stream || \valid(stream)|};
          advances "stream";
          result_from "";
          status;
        ];
      own "fgetc getc" "stream" (character :: on_stream);
      own "getchar" "" (character :: uses "__fc_stdin");
      own "fputc putc" "c stream" (on_stream @ [ echoes ]);
      own "ungetc" "c stream" (on_stream @ [ echoes ]);
      own "putchar" "c" (uses "__fc_stdout" @ [ echoes ]);
      own "fputs" "s stream" ((string "s" :: on_stream) @ [ {|ensures \result >= -1|} ]);
      own "puts" "s" ((string "s" :: uses "__fc_stdout") @ [ {|ensures \result >= -1|} ]);
      own "perror" "s" [ {|requires valid_string_s: s == \null || valid_read_string(s)|}; {|assigns \nothing|} ];
      own "fgets" "dest n stream"
        [
          is_open "stream";
          "requires positive_size: n > 0";
          {|requires valid_dest: \valid(dest + (0 .. n - 1))|};
          advances "stream";
          sprintf {|assigns dest[0 .. n - 1] \from %s|} (state "stream");
          sprintf {|assigns \result \from dest, indirect:%s|} (state "stream");
          {|ensures \result == \null || (\result == dest && \initialized(dest) && valid_string(dest)
              && strlen(dest) < n && \initialized(dest + (0 .. strlen(dest))))|};
        ];
      own "fread" "dest size count stream"
        (on_stream
         @ [
           sprintf {|requires valid_dest: \valid(%s)|} (block "dest");
           sprintf {|assigns ((char *)dest)[0 .. size * count - 1] \from %s|} (state "stream");
           {|ensures \result <= count|};
           {|ensures \result < count || (\result == count && \initialized((char *)dest + (0 .. size * count - 1)))|};
         ]);
      own "fwrite" "src size count stream"
        (on_stream @ [ sprintf {|requires valid_src: \valid_read(%s)|} (block "src"); {|ensures \result <= count|} ]);
      own "fseek" "stream offset whence" (on_stream @ [ "requires whence_enum: 0 <= whence <= 2" ]);
      own "ftell" "stream" [ is_open "stream"; result_from ""; {|ensures \result >= -1|} ];
      own "feof ferror" "stream" [ is_open "stream"; result_from "" ];
      own "rewind clearerr" "stream" [ is_open "stream"; advances "stream" ];
      own "remove" "path" [ string "path"; result_from "" ];
      own "rename" "from to" [ string "from"; string "to"; result_from "" ];
      listed Formatted "printf fprintf sprintf snprintf scanf fscanf sscanf";
    ]
