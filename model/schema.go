package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// The top-level keys whose wrong type voids a file, from https://code.claude.com/docs/en/settings-reference.
// Claude Code passes over a wrong value of some other keys, such as theme. The keys that permtui itself reads are checked
// where they are read.
const (
	booleanKeys = `
		agentPushNotifEnabled allowAllClaudeAiMcps allowManagedMcpServersOnly alwaysThinkingEnabled
		autoCompactEnabled autoMemoryEnabled autoScrollEnabled awaySummaryEnabled axScreenReader channelsEnabled
		disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors disableCommandPluginSources
		disableRemoteControl disableSideloadFlags disableSkillShellExecution disableWorkflows emojiCompletionEnabled
		enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels fastMode
		fastModePerSessionOptIn fileCheckpointingEnabled forceRemoteSettingsRefresh includeCoAuthoredBy
		includeGitInstructions inputNeededNotifEnabled isolatePeerMachines prefersReducedMotion
		promptSuggestionEnabled remoteControlAtStartup respectGitignore respondToBashCommands
		showClearContextOnPlanAccept showThinkingSummaries showTurnDuration skipAutoPermissionPrompt
		skipWebFetchPreflight spinnerTipsEnabled switchModelsOnFlag syncClaudeAiSkills syntaxHighlightingDisabled
		terminalProgressBarEnabled terminalTitleFromRename verbose voiceEnabled wheelScrollAccelerationEnabled
		workflowKeywordTriggerEnabled wslInheritsWindowsSettings`
	numberKeys = `
		cleanupPeriodDays feedbackSurveyRate skillListingBudgetFraction skillListingMaxDescChars`
	stringKeys = `
		advisorModel agent apiKeyHelper autoMemoryDirectory autoUpdatesChannel awsAuthRefresh awsCredentialExport
		claudeMd defaultShell disableDeepLinkRegistration gcpAuthRefresh language minimumVersion model
		otelHeadersHelper outputStyle parentSettingsBehavior plansDirectory pluginTrustMessage prUrlTemplate
		processWrapper requiredMaximumVersion requiredMinimumVersion tui workflowSizeGuideline $schema`
	objectKeys = `
		permissions autoMode attribution enabledPlugins env fileSuggestion modelOverrides pluginConfigs sandbox
		spinnerVerbs statusLine worktree`
	arrayKeys = `availableModels claudeMdExcludes companyAnnouncements`
)

func (p *parser) checkTypes(root *hujson.Value) []Fault {
	last := map[string]*hujson.Value{}
	all := members(root)
	for i := range all {
		name, _ := stringOf(&all[i].Name)
		last[name] = &all[i].Value
	}
	var faults []Fault
	for _, group := range [][2]string{
		{objectKeys, anObject}, {arrayKeys, anArray}, {booleanKeys, aBoolean}, {numberKeys, aNumber}, {stringKeys, aString},
	} {
		for name := range strings.FieldsSeq(group[0]) {
			if v := last[name]; v != nil && kindName(v.Value.Kind()) != group[1] {
				faults = append(faults, p.wrongType(v, name, group[1]))
			}
		}
	}
	if v := last["cleanupPeriodDays"]; v != nil && v.Value.Kind() == '0' {
		if days := v.Value.(hujson.Literal).Float(); days < 1 || days != math.Trunc(days) {
			faults = append(faults, p.wrongType(v, "cleanupPeriodDays", "a whole number from 1 up"))
		}
	}
	// Claude Code skips a malformed hook of any other event, but not one that could have blocked a call.
	for _, event := range []string{"PreToolUse", "PermissionRequest"} {
		if v := find(last["hooks"], event); v != nil && v.Value.Kind() != 'n' {
			faults = append(faults, p.checkHooks(v, "hooks."+event)...)
		}
	}
	return faults
}

func (p *parser) checkHooks(groups *hujson.Value, name string) []Fault {
	if kindName(groups.Value.Kind()) != anArray {
		return []Fault{p.wrongType(groups, name, anArray)}
	}
	var faults []Fault
	expect := func(object *hujson.Value, key, want string, required bool) {
		switch v := find(object, key); {
		case v == nil && required:
			faults = append(faults, *p.fault(object.StartOffset, "this entry of %s needs %q", name, key))
		case v != nil && kindName(v.Value.Kind()) != want:
			faults = append(faults, p.wrongType(v, key+" in "+name, want))
		}
	}
	types := []string{"command", "http", "mcp_tool", "prompt", "agent"}
	for _, group := range elements(groups) {
		expect(&group, "matcher", aString, false)
		expect(&group, "hooks", anArray, true)
		for _, handler := range elements(find(&group, "hooks")) {
			kind, named := stringOf(find(&handler, "type"))
			if named && !slices.Contains(types, kind) {
				faults = append(faults, p.wrongType(find(&handler, "type"), "type in "+name, oneOf(types)))
			}
			expect(&handler, "type", aString, true)
			expect(&handler, "command", aString, kind == "command")
			expect(&handler, "timeout", aNumber, false)
		}
	}
	return faults
}

func (p *parser) wrongType(v *hujson.Value, name, want string) Fault {
	return *p.fault(v.StartOffset, "%s must be %s, not %s", name, want, p.describe(v))
}

// describe quotes a short value as it is written, and names the type of any other.
func (p *parser) describe(v *hujson.Value) string {
	const longestQuoted = 24
	if literal, ok := v.Value.(hujson.Literal); ok && len(literal) <= longestQuoted {
		return string(literal)
	}
	return kindName(v.Value.Kind())
}

func oneOf(choices []string) string {
	if len(choices) == 1 {
		return strconv.Quote(choices[0])
	}
	return strings.Join(choices[:len(choices)-1], ", ") + " or " + choices[len(choices)-1]
}
