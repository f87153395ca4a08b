package model

import (
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// The top-level keys whose wrong type voids a file, from https://code.claude.com/docs/en/settings-reference.
// The keys that permtui itself reads are checked where they are read.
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
		terminalProgressBarEnabled terminalTitleFromRename ultracode verbose voiceEnabled
		wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`
	numberKeys = `
		autoCompactWindow cleanupPeriodDays feedbackSurveyRate skillListingBudgetFraction skillListingMaxDescChars`
	stringKeys = `
		advisorModel agent apiKeyHelper askUserQuestionTimeout autoMemoryDirectory autoUpdatesChannel awsAuthRefresh
		awsCredentialExport claudeMd crossSessionInbound defaultShell dialogExpiry disableDeepLinkRegistration
		editorMode effortLevel forceLoginGatewayUrl forceLoginMethod gcpAuthRefresh keybindingFlavor language
		minimumVersion model otelHeadersHelper outputStyle parentSettingsBehavior plansDirectory pluginTrustMessage
		prUrlTemplate preferredNotifChannel processWrapper requiredMaximumVersion requiredMinimumVersion
		teammateMode theme tui viewMode workflowSizeGuideline`
	objectKeys = `permissions autoMode`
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
		{objectKeys, anObject}, {booleanKeys, aBoolean}, {numberKeys, aNumber}, {stringKeys, aString},
	} {
		for name := range strings.FieldsSeq(group[0]) {
			if v := last[name]; v != nil && kindName(v.Value.Kind()) != group[1] {
				faults = append(faults, p.wrongType(v, name, group[1]))
			}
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
