-- Drives Neovim's own client in a buffer of Moves.json. Every step is on a line with emoji.
local PATIENCE = 60000

local function ask(method, more)
  local params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), more or {})
  local _, response = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, PATIENCE)))
  return assert(response.result, vim.inspect(response))
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function steps()
  vim.lsp.buf_attach_client(0, vim.lsp.start_client({ cmd = { vim.env.TILTYARD, 'lsp' }, root_dir = vim.fn.getcwd() }))
  local row = vim.fn.search('"power": \\d')
  local line = vim.fn.getline(row):gsub('"power": %d+', '/* 🔥🐇 */ "power": "user.zzz"', 1)
  vim.fn.setline(row, line)
  local column = line:find('zzz') - 1
  assert(vim.wait(PATIENCE, function() return #errors() > 0 end), 'no diagnostic')
  local found = errors()[1]
  assert(found.code == 'unknown-variable' and found.lnum == row - 1 and found.col == column, vim.inspect(found))

  vim.api.nvim_win_set_cursor(0, { row, column })
  -- The rules' stats are the only references among a monster's fields.
  local stats = vim.tbl_filter(function(it) return it.kind == vim.lsp.protocol.CompletionItemKind.Reference end, ask('completion'))
  vim.lsp.util.apply_text_edits({ stats[1].textEdit }, vim.api.nvim_get_current_buf(), 'utf-16')
  assert(vim.wait(PATIENCE, function() return #errors() == 0 end), 'the diagnostic stays')

  vim.api.nvim_win_set_cursor(0, { row, column })
  local place = ask('definition')[1]
  local declaration = vim.fn.readfile(vim.uri_to_fname(place.uri))[place.range.start.line + 1]
  assert(place.uri:find('/Rules.json$') and declaration:find('"' .. stats[1].label .. '"'), declaration)

  vim.lsp.util.apply_workspace_edit(ask('rename', { newName = 'renamed' }), 'utf-16')
  vim.cmd('wall')
end

local is_done, why = pcall(steps)
io.stderr:write(why or '')
vim.cmd(is_done and 'qall!' or 'cquit')
